// Stand-ins for `console`, `process.stdout` and `process.stderr` that need no event loop.
'use strict';

const EventEmitter = require('events');
const {format} = require('util');

/** A stream that hands each chunk, a string or bytes, straight to `sink`. */
class Output extends EventEmitter {
  constructor(descriptor, sink) {
    super();
    this.fd = descriptor;
    this.writable = true;
    this.write = (chunk, ...rest) => {
      if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
        throw new TypeError(
            'The "chunk" argument must be of type string or an instance of Buffer or ' +
            `Uint8Array. Received type ${typeof chunk}`);
      }
      sink(chunk);
      rest.filter((item) => typeof item === 'function').forEach((done) => process.nextTick(done));
      return true;
    };
  }

  end(chunk = '', ...rest) {
    this.write(...typeof chunk === 'function' ? ['', chunk] : [chunk, ...rest]);
    return this;
  }

  cork() {}

  uncork() {}
}

/** Sends all printing to the two sinks. Printing to a null sink costs nothing. */
function redirectOutput(outputSink, errorSink) {
  const routes = [
    [1, 'stdout', outputSink, ['log', 'info', 'debug']],
    [2, 'stderr', errorSink, ['error', 'warn']],
  ];
  for (const [descriptor, name, sink, methods] of routes) {
    const value = new Output(descriptor, sink || (() => {}));
    Object.defineProperty(process, name, {value, configurable: true});
    const print = sink ? (...values) => sink(`${format(...values)}\n`) : () => {};
    for (const method of methods) console[method] = print;
  }
}

module.exports = {redirectOutput};
