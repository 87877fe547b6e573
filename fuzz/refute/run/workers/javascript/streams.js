// Standard input and output for one run of a program. Node cannot replace a descriptor, so this
// replaces the functions that reach descriptors 0 and 1.
'use strict';

const fs = require('fs');
const {Readable} = require('stream');

const {redirectOutput} = require('./output');

// Nothing outside sees the output grow. A write past this size throws.
const OUTPUT_LIMIT = 64 << 20;
const CHUNK_SIZE = 1 << 16;

const isInput = (file) => file === 0 || file === '/dev/stdin' || file === '/dev/fd/0';
const isOutput = (file) => file === 1 || file === '/dev/stdout' || file === '/dev/fd/1';
const encodingIn = (options) => typeof options === 'string' ? options : (options || {}).encoding;

/** Gives `fs[name]` another meaning for the files that pass `test`. */
function intercept(name, test, replacement) {
  const original = fs[name];
  fs[name] = (file, ...rest) => test(file) ? replacement(...rest) : original(file, ...rest);
}

class Streams {
  constructor() {
    this.begin('');
    redirectOutput((chunk) => this.write(chunk), null);
    Object.defineProperty(process, 'stdin', {get: () => this.stream(), configurable: true});
    intercept('readFileSync', isInput, (options) => this.readAll(options));
    intercept('readFile', isInput, (...rest) => {
      setImmediate(rest[rest.length - 1], null, this.readAll(rest[0]));
    });
    intercept('readSync', isInput, (...rest) => this.readInto(...rest));
    intercept('openSync', isInput, () => 0);
    intercept('openSync', isOutput, () => 1);
    intercept('closeSync', (file) => isInput(file) || isOutput(file), () => {});
    intercept('fstatSync', isInput, () => ({size: this.input.length, isFile: () => true}));
    intercept('createReadStream', isInput, (options) => {
      return encodingIn(options) ? this.stream().setEncoding(encodingIn(options)) : this.stream();
    });
    intercept('writeSync', isOutput, (...rest) => this.writePart(...rest));
    intercept('writeFileSync', isOutput, (data) => process.stdout.write(data));
    intercept('appendFileSync', isOutput, (data) => process.stdout.write(data));
    intercept('createWriteStream', isOutput, () => process.stdout);
  }

  begin(text) {
    this.input = Buffer.from(text);
    this.position = 0;
    this.stdin = null;
    this.chunks = [];
    this.size = 0;
    this.isOpen = true;
  }

  /** Ignores later output, and delivers no more input. */
  close() {
    this.isOpen = false;
    if (this.stdin) this.stdin.removeAllListeners().destroy();
  }

  /** Returns what the program wrote. */
  output() {
    const text = this.chunks.every((chunk) => typeof chunk === 'string') ?
        this.chunks.join('') :
        Buffer.concat(this.chunks.map((chunk) => Buffer.from(chunk))).toString();
    return text.replaceAll('\0', '\x01');
  }

  take(size) {
    const bytes = this.input.subarray(this.position, this.position + size);
    this.position += bytes.length;
    return bytes;
  }

  readAll(options) {
    const bytes = this.take(this.input.length);
    return encodingIn(options) ? bytes.toString(encodingIn(options)) : bytes;
  }

  readInto(buffer, ...rest) {
    const options = typeof rest[0] === 'object' ? rest[0] : {offset: rest[0], length: rest[1]};
    const {offset = 0, length = buffer.byteLength - offset} = options || {};
    return this.take(length).copy(
        Buffer.from(buffer.buffer, buffer.byteOffset, buffer.byteLength), offset);
  }

  stream() {
    if (!this.stdin) {
      // Each chunk arrives in a turn of its own, as from a real file.
      const stdin = new Readable({
        read: () => setImmediate(() => {
          if (stdin.destroyed) return;
          const bytes = this.take(CHUNK_SIZE);
          stdin.push(bytes.length > 0 ? bytes : null);
        }),
      });
      this.stdin = Object.assign(stdin, {fd: 0});
    }
    return this.stdin;
  }

  write(chunk) {
    if (!this.isOpen) return;
    this.size += chunk.length;
    if (this.size > OUTPUT_LIMIT) throw new RangeError('The output is too large');
    this.chunks.push(typeof chunk === 'string' ? chunk : Buffer.from(chunk));
  }

  writePart(data, offset, length) {
    const start = offset || 0;
    const part = typeof data === 'string' ?
        data :
        data.subarray(start, length === undefined ? undefined : start + length);
    this.write(part);
    return Buffer.byteLength(part);
  }
}

module.exports = {Streams};
