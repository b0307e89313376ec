// Node loads this as the reporter of node:test. It prints nothing, and hands each event to the runner.
"use strict";

const { Transform } = require("node:stream");

const reporter = new Transform({
  writableObjectMode: true,
  transform(event, _encoding, done) {
    reporter.emit(event.type, event.data);
    done();
  },
});

module.exports = reporter;
