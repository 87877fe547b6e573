// State that a solution leaves outside its own module: undeclared globals, and additions to
// built-in objects.
'use strict';

const BUILT_INS =
    [Array, Function, Map, Number, Object, Set, String].flatMap((type) => [type, type.prototype]);

/** Returns a function that deletes what is added from now on. */
function trackGlobals(withBuiltIns) {
  const holders = withBuiltIns ? [globalThis, Math, ...BUILT_INS] : [globalThis];
  const known = holders.map((holder) => new Set(Object.keys(holder)));
  return () => holders.forEach((holder, index) => {
    for (const key of Object.keys(holder)) {
      if (!known[index].has(key)) Reflect.deleteProperty(holder, key);
    }
  });
}

module.exports = {trackGlobals};
