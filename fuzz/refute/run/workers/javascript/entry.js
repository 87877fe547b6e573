// Chooses the function or method to call.
'use strict';

const {LoadError} = require('./failure');
const {reachable} = require('./syntax');

/** Whether only running the file can tell if this is a function: an alias or an import. */
function isOpaque(found) {
  return /^(CallExpression|Identifier|ImportDeclaration|MemberExpression)$/.test(found.node.type);
}

function isPublic(found) {
  return found.name !== 'constructor' && !(found.owner && found.name.startsWith('_'));
}

function withoutHelpers(candidates, uses) {
  const helpers = new Set();
  for (const caller of candidates) {
    const used = reachable([...caller.uses].filter((name) => name !== caller.owner), uses);
    used.delete(caller.owner);
    used.delete(caller.key);
    for (const found of candidates) {
      if (found !== caller && (used.has(found.key) || used.has(found.owner))) helpers.add(found);
    }
  }
  return candidates.filter((found) => !helpers.has(found));
}

/** Returns those that pass `test`, or all of them if none does. */
function preferring(candidates, test) {
  return candidates.some(test) ? candidates.filter(test) : candidates;
}

function findEntry(source, {definitions, uses}, {arity, entry, hint}) {
  const functions = definitions.filter((found) => found.isFunction && isPublic(found));
  const fail = (problem, candidates) => {
    const listed = candidates.map(
        (found) => `${found.label}(${found.node.params.map((p) => source.textOf(p)).join(', ')})`);
    const advice = listed.length > 0 ?
        `Candidates: ${listed.join(', ')}. Pick one with --entry NAME.` :
        'This problem\'s solution is a function.';
    throw new LoadError(`${source.name} ${problem}. ${advice}`);
  };
  const named = (name) => definitions.filter(
      (found) => (found.isFunction || isOpaque(found)) && [found.name, found.label].includes(name));
  const only = (all, name) => {
    const exact = preferring(all, (found) => found.label === name);
    const candidates = preferring(exact, (found) => found.owner === 'Solution');
    if (candidates.length > 1) {
      fail(
          'has several functions that could be the solution',
          candidates.filter((c) => c.isFunction));
    }
    return candidates[0];
  };

  // JavaScript calls a function with any number of arguments, so a given name needs no fit.
  if (named(entry || hint).length > 0) return only(named(entry || hint), entry || hint);
  if (entry) fail(`has no function named ${entry}`, functions);
  const solutions = named('solution').filter((found) => found.fits(arity) || isOpaque(found));
  if (solutions.length > 0) return only(solutions, 'solution');
  const fitting = functions.filter((found) => found.fits(arity));
  if (fitting.length === 0) {
    fail(`has no function that takes ${arity} argument${arity === 1 ? '' : 's'}`, functions);
  }
  const roots = withoutHelpers(fitting, uses);
  return only(roots.length > 0 ? roots : fitting);
}

module.exports = {findEntry};
