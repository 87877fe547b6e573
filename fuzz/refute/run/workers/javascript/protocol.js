// Requests on descriptor 3 and replies on descriptor 4.
'use strict';

const {readSync, writeSync} = require('fs');

const REQUESTS = 3;
const REPLIES = 4;
const NEWLINE = 10;

/** Returns the next request's records, each ended by NUL, or null after the last request. */
function receive() {
  const byte = Buffer.alloc(1);
  let count = '';
  while (readSync(REQUESTS, byte, 0, 1, null) === 1 && byte[0] !== NEWLINE) {
    count += String.fromCharCode(byte[0]);
  }
  if (count === '') return null;
  const body = Buffer.allocUnsafe(Number(count));
  for (let filled = 0; filled < body.length;) {
    const size = readSync(REQUESTS, body, filled, body.length - filled, null);
    if (size === 0) return null;
    filled += size;
  }
  return body.toString();
}

function writeAll(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) written += writeSync(descriptor, bytes, written);
}

function send(records) {
  if (records.length > 0) writeAll(REPLIES, `${records.join('\0')}\0`);
}

module.exports = {
  receive,
  send,
  writeAll
};
