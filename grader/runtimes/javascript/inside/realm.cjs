// Where a solution runs: a new vm context for each case, or this process's own realm, once.
//
// Node's own objects, such as modules and `process`, cannot be made afresh. A case that reaches for
// one in a context is stopped there, and starts again in the process's own realm.
"use strict";

const { Console } = require("node:console");
const { createRequire } = require("node:module");
const vm = require("node:vm");
const { interrupt, makeContext, nodeGlobals } = require("./context.cjs");
const { Libraries } = require("./libraries.cjs");
const { entryPath } = require("./source.cjs");
const { writeAll } = require("./wire.cjs");

/**
 * @typedef {object} Realm
 * @property {vm.Context} [context]
 * @property {(script: vm.Script) => any} run
 * @property {() => unknown[]} makeArray
 * @property {() => {exports: any}} makeModule
 * @property {Function} require
 * @property {(name: string) => any} loadLibrary Gives undefined for any other module.
 * @property {any} global
 */

/** How often the case has printed in its context, and so how much to leave out if it starts again. */
let printCount = 0;
let isOwnRealmNeeded = false;

/** @param {() => boolean} shouldPrint */
function makeConsole(shouldPrint) {
  /** @type {(fd: number) => any} */
  const streamTo = (fd) => ({
    write(/** @type {string} */ text) {
      if (!shouldPrint()) return;
      const bytes = Buffer.from(text);
      writeAll(fd, bytes, bytes.length);
    },
  });
  return new Console({ stdout: streamTo(1), stderr: streamTo(2), ignoreErrors: false });
}

/**
 * Runs inside a new context, from its source text, so that all it makes belongs to that context
 * and nothing that the solution can patch outlives the case.
 * @param {(method: string, values: unknown[]) => void} print
 * @param {string[]} absentNames
 * @param {() => void} onAbsent
 * @param {(name: string) => unknown} loadLibrary
 */
function furnishContext(print, absentNames, onAbsent, loadLibrary) {
  const methods = "log info debug warn error trace dir table assert count group groupEnd time timeEnd timeLog";
  for (const method of methods.split(" ")) {
    /** @type {any} */ (console)[method] = (/** @type {unknown[]} */ ...values) => print(method, values);
  }
  const reach = () => onAbsent();
  const absent = { get: reach, set: reach, configurable: true };
  for (const name of absentNames) Object.defineProperty(globalThis, name, absent);
  const require = (/** @type {string} */ name) => loadLibrary(name) ?? onAbsent();
  for (const name of ["resolve", "cache"]) Object.defineProperty(require, name, absent);
  return { makeArray: () => [], makeModule: () => ({ exports: {}, parent: {} }), require, global: globalThis };
}

const furnishing = new vm.Script(`(${furnishContext})`);

function needOwnRealm() {
  isOwnRealmNeeded = true;
}

/** A solution's code runs in a fresh realm only within `runInterruptibly`. */
function stopForOwnRealm() {
  needOwnRealm();
  interrupt();
}

/** @returns {Realm} */
function freshRealm() {
  const context = makeContext();
  printCount = 0;
  /** @type {any} */
  let output;
  /** @type {(method: string, values: unknown[]) => void} */
  const print = (method, values) => {
    output ??= makeConsole(() => ++printCount > 0);
    Reflect.apply(output[method], output, values);
  };
  const loadLibrary = (/** @type {string} */ name) => libraries.load(name);
  const furniture = furnishing.runInContext(context)(print, nodeGlobals, stopForOwnRealm, loadLibrary);
  /** @type {Realm} */
  const realm = { ...furniture, context, loadLibrary, run: (script) => script.runInContext(context) };
  const libraries = new Libraries(realm);
  return realm;
}

/** @returns {Realm} */
function ownRealm() {
  globalThis.console = makeConsole(() => printCount-- <= 0);
  const requireThere = createRequire(entryPath);
  /** @type {Realm} */
  const realm = {
    run: (script) => script.runInThisContext(),
    makeArray: () => [],
    makeModule: () => ({ exports: {}, parent: {} }),
    require: Object.assign((/** @type {string} */ name) => libraries.load(name) ?? requireThere(name), requireThere),
    loadLibrary: (name) => libraries.load(name),
    global: globalThis,
  };
  const libraries = new Libraries(realm);
  return realm;
}

module.exports = { freshRealm, needOwnRealm, needsOwnRealm: () => isOwnRealmNeeded, ownRealm, stopForOwnRealm };
