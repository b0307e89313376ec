// Where a solution runs: a new vm context for each case, or this process's own realm, once.
"use strict";

const { Console } = require("node:console");
const vm = require("node:vm");
const { writeAll } = require("./wire.cjs");

/**
 * @typedef {object} Realm
 * @property {(script: vm.Script) => any} run
 * @property {() => unknown[]} makeArray
 * @property {() => {exports: any}} makeModule
 * @property {Function} require
 */

/** @param {number} fd */
function streamTo(fd) {
  /** @param {string} text */
  const write = (text) => {
    const bytes = Buffer.from(text);
    writeAll(fd, bytes, bytes.length);
  };
  return /** @type {any} */ ({ write });
}

function makeConsole() {
  return new Console({ stdout: streamTo(1), stderr: streamTo(2), ignoreErrors: false });
}

/**
 * Runs inside a new context, from its source text, so that all it makes belongs to that context
 * and nothing that the solution can patch outlives the case.
 * @param {(method: string, values: unknown[]) => void} print
 */
function furnishContext(print) {
  const methods = "log info debug warn error trace dir table assert count group groupEnd time timeEnd timeLog";
  for (const method of methods.split(" ")) {
    /** @type {any} */ (console)[method] = (/** @type {unknown[]} */ ...values) => print(method, values);
  }
  return {
    makeArray: () => [],
    makeModule: () => ({ exports: {}, parent: {} }),
    require: () => {
      throw new Error("require is only available when it is called by that name");
    },
  };
}

const furnishing = new vm.Script(`(${furnishContext})`);

function makeContext() {
  // Where Node has it, this gives a plain global object, on which globals are far quicker.
  const plainGlobal = /** @type {any} */ (vm).constants?.DONT_CONTEXTIFY;
  return vm.createContext(plainGlobal ?? Object.create(null));
}

/** @returns {Realm} */
function freshRealm() {
  const context = makeContext();
  /** @type {any} */
  let output;
  /** @type {(method: string, values: unknown[]) => void} */
  const print = (method, values) => {
    output ??= makeConsole();
    Reflect.apply(output[method], output, values);
  };
  return { ...furnishing.runInContext(context)(print), run: (script) => script.runInContext(context) };
}

/**
 * @param {Function} requireOwn
 * @returns {Realm}
 */
function ownRealm(requireOwn) {
  globalThis.console = makeConsole();
  return {
    run: (script) => script.runInThisContext(),
    makeArray: () => [],
    makeModule: () => ({ exports: {}, parent: {} }),
    require: requireOwn,
  };
}

/**
 * Node's own objects, such as modules and `process`, cannot be made afresh. A solution that names
 * one needs a process for each case.
 * @param {string} source
 */
function namesNodeObjects(source) {
  const standard = new Set(vm.runInContext("Object.getOwnPropertyNames(globalThis)", makeContext()));
  const nodeOnly = new Set(Object.getOwnPropertyNames(globalThis).filter((name) => !standard.has(name)));
  const words = source.replaceAll("require.main", "").match(/[\w$]+/g) ?? [];
  return words.some((word) => word === "require" || nodeOnly.has(word));
}

module.exports = { freshRealm, namesNodeObjects, ownRealm };
