// Fresh vm contexts, and a way to stop the code that runs in one.
"use strict";

const vm = require("node:vm");

// A queue of its own, so that what a case scheduled cannot run during the next.
const CONTEXT_OPTIONS = /** @type {const} */ ({ microtaskMode: "afterEvaluate" });

function makeContext() {
  // Where Node has it, this gives a plain global object, on which globals are far quicker.
  const plainGlobal = /** @type {any} */ (vm).constants?.DONT_CONTEXTIFY;
  return vm.createContext(plainGlobal ?? Object.create(null), CONTEXT_OPTIONS);
}

function listNodeGlobals() {
  const standard = new Set(vm.runInContext("Object.getOwnPropertyNames(globalThis)", makeContext()));
  return Object.getOwnPropertyNames(globalThis).filter((name) => !standard.has(name));
}

const calling = new vm.Script("work()");
const caller = vm.createContext({ work() {} });
let isInterrupted = false;

/**
 * Ends the `work` that is running. Unlike an exception, it passes every `catch` and `finally`.
 * @returns {never}
 */
function interrupt() {
  isInterrupted = true;
  process.kill(process.pid, "SIGINT");
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

/** @param {() => void} work */
function runInterruptibly(work) {
  caller.work = work;
  isInterrupted = false;
  try {
    calling.runInContext(caller, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if (!isInterrupted) throw error;
  }
}

module.exports = { interrupt, makeContext, nodeGlobals: listNodeGlobals(), runInterruptibly };
