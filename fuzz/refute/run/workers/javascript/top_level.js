// Edits the top level of a function's file: its own tests are left out, and a statement that fails
// does not stop the rest.
'use strict';

const {LoadError} = require('./failure');
const syntax = require('./syntax');

const LOOPS = /^(While|DoWhile|For)Statement$/;
const INPUT_NAMES =
    ['.readSync', '.readFileSync', 'readSync', 'readFileSync', 'readline', 'prompt'];

/** For edited code: runs a piece of the top level, and returns `fallback` if it fails. */
function attempt(run, fallback) {
  try {
    return run();
  } catch (error) {
    if (error instanceof LoadError) throw error;
    return fallback;
  }
}

/** For edited code: ignores a statement's failure, unless the solution cannot be checked. */
function ignore(error) {
  if (error instanceof LoadError) throw error;
}

function guardDeclarator(source, {id, init}, isTest) {
  const value = syntax.unparenthesized(init);
  if (syntax.isFunction(value) || syntax.isClass(value)) return;
  const names = `[${syntax.boundNames(id).join(',')}]`;
  if (isTest(init, syntax.boundNames(id))) {
    source.replace(id.start, init.end, `${names}=[]`);
  } else if (id.type === 'Identifier') {
    source.insert(init.start, '$refute.attempt(()=>(');
    source.insert(init.end, '))');
  } else {
    source.insert(id.start, `${names}=$refute.attempt(()=>{const `);
    source.insert(init.end, `;return ${names}},[])`);
  }
}

/** `isTest(node, boundNames)` says whether to leave out a statement or an initial value. */
function guardTopLevel(source, isTest = () => false) {
  const isLeftOut = (node, names) => syntax.awaits(node) || isTest(node, names) ||
      syntax.runsAtOnce(node, (inner) => inner.type === 'ReturnStatement');
  for (const statement of source.statements) {
    const node = statement.declaration || statement;
    if (node.type === 'VariableDeclaration') {
      node.declarations.filter(({init}) => init)
          .forEach((declarator) => guardDeclarator(source, declarator, isLeftOut));
    } else if (statement.type.endsWith('Statement') && !statement.directive) {
      if (isLeftOut(node, [])) {
        source.replace(node.start, node.end, ';');
      } else {
        source.insert(node.start, ';try{');
        source.insert(node.end, '}catch($error){$refute.ignore($error)}');
      }
    }
  }
  source.statements = source.statements.filter((node) => !syntax.awaits(node));
}

/** Returns an `isTest` for code that may call `entry`, or wait for input in a loop. */
function testsOf(entry, {definitions, uses}) {
  const needed = syntax.reachable([entry.key, entry.owner], uses);
  // Using a class does not call all of its methods: those are reached by their own names.
  const calls = new Map(uses);
  definitions.forEach((found) => calls.delete(found.owner));
  return (node, names) => {
    const {expression} = node;
    const isAssignment = expression && expression.type === 'AssignmentExpression';
    const value = isAssignment ? expression.right : node;
    const bound = isAssignment && expression.left.name ? [expression.left.name] : names;
    const isCall = (inner) => /^(Call|New|TaggedTemplate)Expression$/.test(inner.type);
    if (bound.some((name) => needed.has(name) && !isReassigned(name, value))) return false;
    const used = syntax.reachable(syntax.usedNames(node), calls);
    if (LOOPS.test(node.type) && INPUT_NAMES.some((name) => used.has(name))) return true;
    return (used.has(entry.key) || used.has(entry.name)) && syntax.runsAtOnce(value, isCall);
  };

  /** Whether a name that the entry point needs has another first value, as a result's would. */
  function isReassigned(name, value) {
    const first = definitions.find((found) => found.label === name);
    return name !== entry.key && first && first.node !== syntax.unparenthesized(value);
  }
}

module.exports = {
  guardTopLevel,
  helpers : {attempt, ignore}, testsOf
};
