// Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver.
'use strict';

function solution(values, target) {
  let pairs = 0;
  for (let i = 0; i < values.length; i++) {
    for (let j = 0; j < i; j++) {
      if (values[i] + values[j] === target) pairs++;
    }
  }
  return pairs;
}

module.exports = {solution};
