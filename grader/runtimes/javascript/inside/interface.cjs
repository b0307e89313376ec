// What the suite asks of a solution, from the runner's arguments and variables.
"use strict";

/**
 * @typedef {object} Type
 * @property {boolean} isVoid
 * @property {string} name Without its brackets.
 * @property {number} depth How many levels of arrays it has.
 * @property {number} nodeClass An index into `nodeClasses`, or -1.
 *
 * @typedef {{name: string, returns: Type, parameters: Type[]}} Signature
 * @typedef {{name: string, names: string[], fields: {name: string, type: Type}[]}} NodeClass
 */

const { GRADER_NODES, GRADER_METHODS, GRADER_RESULT, GRADER_JSON, GRADER_IMPORTS } = process.env;

/** @param {string} text */
const wordsOfEach = (text) => text.split(";").filter(Boolean).map((part) => part.split(" "));
const nodeWords = wordsOfEach(GRADER_NODES ?? "");

/** @param {string} text @returns {Type} */
function typeFrom(text) {
  const [name, ...levels] = text.split("[");
  const nodeClass = nodeWords.findIndex((words) => words[0] === name);
  return { isVoid: name === "void", name, depth: levels.length, nodeClass };
}

/** @param {string[]} words @returns {Signature} */
function signatureFrom([name, returns, ...parameters]) {
  return { name, returns: typeFrom(returns), parameters: parameters.map(typeFrom) };
}

/** @type {NodeClass[]} */
const nodeClasses = nodeWords.map(([name, ...fields]) => ({
  name,
  // LeetCode's templates now say _Node, because browsers have a Node of their own.
  names: name === "Node" ? ["_Node", name] : [name],
  fields: fields.map((field) => field.split(":")).map(([field, type]) => ({ name: field, type: typeFrom(type) })),
}));

module.exports = {
  /** The function, or the constructor under its class's name. */
  entrySignature: signatureFrom(process.argv.slice(3)),
  /** Only for a class. */
  methods: GRADER_METHODS === undefined ? undefined : wordsOfEach(GRADER_METHODS).map(signatureFrom),
  nodeClasses,
  resultParameter: GRADER_RESULT === undefined ? undefined : Number(GRADER_RESULT),
  takesJson: GRADER_JSON !== undefined,
  hasImplicitImports: GRADER_IMPORTS !== undefined,
};
