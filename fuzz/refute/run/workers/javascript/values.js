// Arguments from JSON and results to JSON.
'use strict';

const {inspect} = require('util');

const DEPTH_LIMIT = 50;
const EXACT_LIMIT = 2n ** 53n;
const LONG_DIGITS = /\d{16}/;
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\deE]+|[[\],]/g;

/** Returns each case's arguments. */
function parseBatch(batch) {
  return JSON.parse(`[${batch.slice(0, -1).replaceAll('\0', ',')}]`);
}

/** Returns the first integer that a number cannot hold and its argument's index, or null. */
function findInexact(record) {
  if (!LONG_DIGITS.test(record)) return null;
  let depth = 0;
  let index = 0;
  for (const [token] of record.matchAll(TOKENS)) {
    if (token === '[') depth++;
    if (token === ']') depth--;
    if (token === ',' && depth === 1) index++;
    if (/^-?\d{16,}$/.test(token) && BigInt(token.replace('-', '')) > EXACT_LIMIT) {
      return {index, value: token};
    }
  }
  return null;
}

/** Returns `findInexact` of each case, or no items if there is nothing to find. */
function findAllInexact(batch) {
  return LONG_DIGITS.test(batch) ? batch.split('\0').map(findInexact) : [];
}

function encodeNumber(value) {
  // Beyond 2^53, String() pads the shortest digits with zeros.
  return String(Number.isInteger(value) && !Number.isSafeInteger(value) ? BigInt(value) : value);
}

/** Returns compact JSON. What JSON cannot hold is spelled as `console.log` would. */
function encode(value, parents = []) {
  if (typeof value === 'number') return encodeNumber(value);
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  if (!isList) {
    if (value instanceof Number || value instanceof String) return encode(value.valueOf());
    return inspect(value, {breakLength: Infinity}).replaceAll('\0', '\x01');
  }
  if (parents.includes(value) || parents.length > DEPTH_LIMIT) return '[Circular]';
  parents.push(value);
  const items = [];
  for (let i = 0; i < value.length; i++) items.push(encode(value[i], parents));
  parents.pop();
  return `[${items.join(',')}]`;
}

module.exports = {
  encode,
  findAllInexact,
  parseBatch
};
