// Counts the partners of each value among those before it.
'use strict';

function solution(values, target) {
  const seen = new Map();
  let pairs = 0;
  for (const value of values) {
    pairs += seen.get(target - value) || 0;
    seen.set(value, (seen.get(value) || 0) + 1);
  }
  return pairs;
}

module.exports = {solution};
