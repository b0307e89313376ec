// The libraries that LeetCode provides. Each is loaded when a solution first reaches for it, and
// into the case's own realm, so that nothing of it outlives the case.
"use strict";

const { existsSync, readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { hasImplicitImports } = require("./interface.cjs");
const { readRequest, sendReply } = require("./wire.cjs");

/** @typedef {import("./realm.cjs").Realm} Realm */

/** The globals of each package. Solutions import the last three, whose names problems use too. */
const STRUCTURES = {
  "deque": ["Deque"],
  "heap": ["Heap", "MinHeap", "MaxHeap"],
  "linked-list": ["LinkedList", "LinkedListNode", "DoublyLinkedList", "DoublyLinkedListNode"],
  "priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "queue": ["Queue"],
  "set": ["EnhancedSet"],
  "stack": ["Stack"],
  "binary-search-tree": [],
  "graph": [],
  "trie": [],
};

/** @type {Record<string, {path: string, advice: string}>} */
const packages = Object.create(null);
/** @type {Record<string, string>} */
const packageOfGlobal = Object.create(null);
if (hasImplicitImports) {
  packages.lodash = { path: "/usr/share/nodejs/lodash/lodash.js", advice: "apt install node-lodash" };
  packageOfGlobal._ = "lodash";
  for (const [structure, globals] of Object.entries(STRUCTURES)) {
    const name = `@datastructures-js/${structure}`;
    const path = join(__dirname, "node_modules", name, "index.js");
    packages[name] = { path, advice: "install npm, and build grader again" };
    for (const global of globals) packageOfGlobal[global] = name;
  }
}
const libraryGlobals = Object.keys(packageOfGlobal);

/** @type {Record<string, Script>} */
const scripts = Object.create(null);

/** @param {string} path */
function scriptOf(path) {
  const start = "(function (module, exports, require, global, globalThis) {";
  scripts[path] ??= new Script(`${start}${readFileSync(path, "utf8")}\n})`, { filename: path });
  return scripts[path];
}

/**
 * Replies at once, because the solution might catch an exception. The judge then asks another runner.
 * @param {string} name
 */
function endForLackOf(name) {
  sendReply("P", name, false);
  readRequest();
  process.exit(0);
}

/**
 * Empty if it is there, or is not promised.
 * @param {string} name
 */
function whyMissing(name) {
  if (!packages[name] || existsSync(packages[name].path)) return "";
  return `it uses ${name}, which LeetCode provides and this machine lacks; ${packages[name].advice}`;
}

/**
 * Runs in the solution's realm, from its source text.
 * @param {string[]} names
 * @param {(name: string) => unknown} load
 */
function defineOnFirstUse(names, load) {
  /** @type {(name: string, value: unknown) => unknown} */
  const define = (name, value) => {
    Object.defineProperty(globalThis, name, /** @type {any} */ ({ __proto__: null, value, writable: true }));
    return value;
  };
  for (let index = 0; index < names.length; index++) {
    const name = names[index];
    const set = (/** @type {unknown} */ value) => define(name, value);
    Object.defineProperty(globalThis, name, { get: () => define(name, load(name)), set, configurable: true });
  }
}

const defining = new Script(`(${defineOnFirstUse})`);
// lodash looks among the globals for Node's own, and that alone would cost the case its context.
const listingStandardGlobals = new Script(`({
  Array, DataView, Date, Error, Function, Map, Math, Object, Promise, RegExp, Set, String, Symbol, TypeError,
  Uint8Array, WeakMap, isFinite, parseInt })`);

class Libraries {
  /** @type {Record<string, {exports: any}>} */
  #modules = /** @type {any} */ ({ __proto__: null });
  #realm;

  /** @param {Realm} realm Gains their globals. */
  constructor(realm) {
    this.#realm = realm;
    if (!hasImplicitImports) return;
    realm.run(defining)(libraryGlobals, (/** @type {string} */ name) => {
      const exported = this.load(packageOfGlobal[name]);
      return name === "_" ? exported : exported[name];
    });
  }

  /**
   * Undefined where no library has that name.
   * @param {string} name
   */
  load(name) {
    if (!packages[name]) return undefined;
    const { path } = packages[name];
    if (!scripts[path] && !existsSync(path)) endForLackOf(name);
    return this.#loadFile(path);
  }

  /** @param {string} path @returns {any} */
  #loadFile(path) {
    if (!this.#modules[path]) {
      const module = (this.#modules[path] = this.#realm.makeModule());
      const requireThere = (/** @type {string} */ name) => this.#loadFile(createRequire(path).resolve(name));
      const globals = this.#realm.run(listingStandardGlobals);
      this.#realm.run(scriptOf(path))(module, module.exports, requireThere, globals, globals);
    }
    return this.#modules[path].exports;
  }
}

module.exports = { Libraries, libraryGlobals, whyMissing };
