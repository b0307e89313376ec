// Builds and walks the objects of node classes by their fields. The solution has run by then, and
// may have patched any built-in.
"use strict";

const { Script } = require("node:vm");
const { nodeClasses } = require("./interface.cjs");
const { Frame, uncurry } = require("./wire.cjs");

/** @typedef {import("./interface.cjs").Type} Type */
/** @typedef {import("./interface.cjs").NodeClass} NodeClass */

const { isArray } = Array;
const { create } = Object;
const IdentityMap = Map;
const lookUp = uncurry(Map.prototype.get);
const remember = uncurry(Map.prototype.set);

/** @param {Type} type */
function sourceOfDefault(type) {
  if (type.depth > 0) return "[]";
  if (type.nodeClass >= 0) return "null";
  return { bool: "false", string: '""', char: '""' }[type.name] ?? "0";
}

/** @param {NodeClass} nodeClass */
function sourceOfClass({ name, fields }) {
  const parameters = fields.map(({ type }, index) => `field${index} = ${sourceOfDefault(type)}`);
  const body = fields.map((field, index) => `this[${JSON.stringify(field.name)}] = field${index};`);
  return `({ ${JSON.stringify(name)}: function (${parameters}) { ${body.join(" ")} } })[${JSON.stringify(name)}]`;
}

const defining = new Script(`[${nodeClasses.map(sourceOfClass)}]`);

/**
 * Makes our classes, which take their fields in order, as globals that a file's own names hide.
 * @param {import("./realm.cjs").Realm} realm
 * @returns {Function[]}
 */
function supplyNodeClasses(realm) {
  const classes = realm.run(defining);
  nodeClasses.forEach(({ names }, index) => names.forEach((name) => (realm.global[name] = classes[index])));
  return classes;
}

/**
 * @param {any} ours
 * @param {NodeClass} nodeClass
 * @param {Record<string, any>} declared
 * @returns {() => any}
 */
function makerOf(ours, { names }, declared) {
  const own = declared[names[0]] || declared[names[names.length - 1]];
  if (!own?.prototype) return () => new ours();
  let needsArguments = false;
  return () => {
    try {
      if (!needsArguments) return new own();
    } catch {
      needsArguments = true;
    }
    return create(own.prototype);
  };
}

/** The nodes of a request. */
class GivenNodes {
  /** @type {any[]} */
  #nodes = [];
  /** @type {Map<object, number> | undefined} */
  #origins;

  /**
   * @param {any[][]} table
   * @param {Function[]} supplied
   * @param {Record<string, any>} declared
   */
  constructor(table, supplied, declared) {
    const makers = [];
    for (let index = 0; index < nodeClasses.length; index++) {
      makers[index] = makerOf(supplied[index], nodeClasses[index], declared);
    }
    for (let row = 0; row < table.length; row++) this.#nodes[row] = makers[table[row][0]]();
    for (let row = 0; row < table.length; row++) {
      const { fields } = nodeClasses[table[row][0]];
      for (let index = 0; index < fields.length; index++) {
        this.#nodes[row][fields[index].name] = this.linked(table[row][index + 1], fields[index].type);
      }
    }
  }

  /**
   * With nodes in place of the numbers of their rows.
   * @param {any} value
   * @param {Type} type
   */
  linked(value, type, depth = type.depth) {
    if (type.nodeClass < 0 || value === null) return value;
    if (depth === 0) return this.#nodes[value];
    for (let index = 0; index < value.length; index++) value[index] = this.linked(value[index], type, depth - 1);
    return value;
  }

  /** @param {object} node @returns {number} */
  originOf(node) {
    if (!this.#origins) {
      this.#origins = new IdentityMap();
      for (let row = 0; row < this.#nodes.length; row++) remember(this.#origins, this.#nodes[row], row);
    }
    return lookUp(this.#origins, node) ?? -1;
  }
}

/** The nodes of a reply. */
class NodeTable {
  #rows = new Frame(0);
  #count = 0;
  /** @type {Map<object, number>} */
  #numbers = new IdentityMap();
  /** @type {{node: any, nodeClass: number}[]} */
  #waiting = [];
  #given;

  /** @param {GivenNodes} given */
  constructor(given) {
    this.#given = given;
  }

  /**
   * Adds the value to `frame`, and here the nodes that it leads to, as they are now.
   * @param {Frame} frame
   * @param {unknown} value
   * @param {Type} type
   */
  addValue(frame, value, type) {
    this.#numbers = new IdentityMap();
    this.#waiting = [];
    this.#addLinks(frame, value, type, type.depth);
    for (let index = 0; index < this.#waiting.length; index++) this.#addRow(this.#waiting[index]);
  }

  /** @param {Frame} frame */
  addTo(frame) {
    frame.openArray(this.#count);
    frame.append(this.#rows);
  }

  /** @param {{node: any, nodeClass: number}} waiting */
  #addRow({ node, nodeClass }) {
    const { fields } = nodeClasses[nodeClass];
    this.#rows.openArray(2 + fields.length);
    this.#rows.add(nodeClass);
    this.#rows.add(this.#given.originOf(node));
    for (let index = 0; index < fields.length; index++) {
      const { name, type } = fields[index];
      // Some of LeetCode's constructors leave a link, or a list of them, undefined.
      if (type.nodeClass >= 0) this.#addLinks(this.#rows, node[name] ?? (type.depth > 0 ? [] : null), type, type.depth);
      else this.#rows.add(node[name]);
    }
  }

  /** @param {Frame} frame @param {any} value @param {Type} type @param {number} depth */
  #addLinks(frame, value, type, depth) {
    if (depth > 0 && isArray(value)) {
      const { length } = value;
      frame.openArray(length);
      for (let index = 0; index < length; index++) this.#addLinks(frame, value[index], type, depth - 1);
    } else if (depth > 0 || typeof value !== "object" || isArray(value)) {
      frame.addForeign(value);
    } else if (value === null) {
      frame.addNull();
    } else {
      frame.add(lookUp(this.#numbers, value) ?? this.#number(value, type.nodeClass));
    }
  }

  /** @param {object} node @param {number} nodeClass */
  #number(node, nodeClass) {
    remember(this.#numbers, node, this.#count);
    this.#waiting[this.#waiting.length] = { node, nodeClass };
    return this.#count++;
  }
}

module.exports = { GivenNodes, NodeTable, supplyNodeClasses };
