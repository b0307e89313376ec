// One case: reads its request, makes its calls and encodes their results. All but the constructor
// runs after the solution, which may have patched any built-in.
"use strict";

const { Script } = require("node:vm");
const { entrySignature, methods, nodeClasses, resultParameter, takesJson } = require("./interface.cjs");
const { Frame, decode } = require("./wire.cjs");

/** @typedef {import("./interface.cjs").Type} Type */
/** @typedef {import("./realm.cjs").Realm} Realm */

const nodes = nodeClasses.length > 0 ? require("./nodes.cjs") : undefined;
const { apply, construct } = Reflect;
const now = process.hrtime.bigint;
const MissingMethod = TypeError;

/**
 * Runs in the solution's realm, from its source text. As in a function's arguments, an integer that
 * a number cannot hold is a BigInt.
 * @param {string} text
 */
function parseJson(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][-+.\deE]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(+token) ? `{"#":"${token}"}` : token);
  return JSON.parse(marked, (_key, value) => (value?.["#"] ? BigInt(value["#"]) : value));
}

const parsing = takesJson ? new Script(`(${parseJson})`) : undefined;

class Case {
  /** The call that is under way in a class, as the start of a message. */
  get place() {
    return methods && this.#call >= 0 ? `call ${this.#call} (${this.#callName}): ` : "";
  }

  callNs = 0n;
  #call = -1;
  #callName = "";
  /** @type {any[]} */
  #items;
  #first = nodes ? 1 : 0;
  #suppliedClasses;
  /** @type {import("./nodes.cjs").GivenNodes | undefined} */
  #given;
  /** @type {import("./nodes.cjs").NodeTable | undefined} */
  #table;
  #frame = new Frame();

  /** @param {Buffer} request @param {Realm} realm */
  constructor(request, realm) {
    this.onlyLoads = request.length === 0;
    this.#items = this.onlyLoads ? [] : /** @type {any[]} */ (decode(request, realm.makeArray));
    if (parsing && !this.onlyLoads) this.#items = realm.run(parsing)(this.#items[0]);
    this.#suppliedClasses = nodes?.supplyNodeClasses(realm) ?? [];
  }

  /**
   * @param {import("./function.cjs").Target} target
   * @param {Record<string, any>} declared
   */
  answer(target, declared) {
    if (nodes) {
      this.#given = new nodes.GivenNodes(this.#items[0], this.#suppliedClasses, declared);
      this.#table = new nodes.NodeTable(this.#given);
      this.#frame.openArray(2);
    }
    if (methods) this.#callMethods(target.method, methods);
    else this.#callFunction(target);
    this.#table?.addTo(this.#frame);
    return this.#frame;
  }

  /** @param {import("./function.cjs").Target} target */
  #callFunction({ method, self }) {
    const { parameters, returns } = entrySignature;
    const args = this.#argumentsIn(this.#items, this.#first, parameters);
    const started = now();
    const returned = apply(method, self, args);
    this.callNs = now() - started;
    if (resultParameter !== undefined) this.#frame.openArray(2);
    this.#add(returned, returns);
    if (resultParameter !== undefined) this.#add(args[resultParameter], parameters[resultParameter]);
  }

  /** @param {Function} made @param {import("./interface.cjs").Signature[]} signatures */
  #callMethods(made, signatures) {
    const count = this.#items.length - this.#first;
    this.#frame.openArray(count - 1);
    this.#call = 0;
    this.#callName = entrySignature.name;
    const started = now();
    const self = construct(made, this.#argumentsIn(this.#items[this.#first], 0, entrySignature.parameters));
    while (++this.#call < count) {
      const words = this.#items[this.#first + this.#call];
      const { name, parameters, returns } = signatures[words[0]];
      this.#callName = name;
      const method = self[name];
      if (typeof method !== "function") throw new MissingMethod(`${entrySignature.name} has no method ${name}`);
      this.#add(apply(method, self, this.#argumentsIn(words, 1, parameters)), returns);
    }
    this.callNs = now() - started;
  }

  /** @param {any[]} items @param {number} first @param {Type[]} types */
  #argumentsIn(items, first, types) {
    const args = [];
    for (let index = 0; first + index < items.length; index++) {
      args[index] = this.#given ? this.#given.linked(items[first + index], types[index]) : items[first + index];
    }
    return args;
  }

  /** @param {unknown} value @param {Type} type */
  #add(value, type) {
    if (type.isVoid) this.#frame.addNull();
    else if (type.nodeClass >= 0) this.#table?.addValue(this.#frame, value, type);
    else this.#frame.add(value);
  }
}

module.exports = { Case };
