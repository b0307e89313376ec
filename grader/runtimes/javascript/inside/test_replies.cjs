// What a test framework's runner is asked, and how it replies; toolchain/framework.hpp has the contract.
"use strict";

const { readFileSync } = require("node:fs");
const { inspect, stripVTControlCharacters } = require("node:util");
const { missingModuleAdvice } = require("./imports.cjs");
const { placesOf, root } = require("./test_files.cjs");
const { decode, readRequest, sendReply } = require("./wire.cjs");

/**
 * @typedef {[name: string, earlierNamesakes: number]} Step One group or test, among those of its parent.
 * @typedef {{file: string, steps: Step[]}} TestId
 * @typedef {{kind: string, text: string}} Reply
 */

const MAX_MESSAGE_LENGTH = 3000;
const MAX_SOURCE_LENGTH = 200;
const MAX_PLACES = 5;

const PASSED = { kind: "A", text: "passed" };
const SKIPPED = { kind: "A", text: "skipped" };
const NO_SUCH_TEST = { kind: "E", text: "with this code, there is no such test" };

/**
 * The test to run, or undefined to list them all.
 * @returns {TestId | undefined}
 */
function awaitRequest() {
  let request = readRequest();
  for (; request.length === 0; request = readRequest()) sendReply("R", "", true);
  const [command, id] = /** @type {string[]} */ (decode(request, () => []));
  return command === "run" ? JSON.parse(id) : undefined;
}

/** Gives a function that makes the step to each child of one parent, in their order. */
function stepMaker() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {(name: string) => Step} */
  return (name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return [name, count];
  };
}

/** @param {Step[]} steps @param {TestId} wanted */
function leadsTo(steps, wanted) {
  return steps.every(([name, count], at) => wanted.steps[at]?.[0] === name && wanted.steps[at][1] === count);
}

/** @param {TestId[]} tests @returns {Reply} */
function listing(tests) {
  const fieldsOf = (/** @type {TestId} */ id) => {
    const title = id.steps.map(([name]) => name.replace(/\p{Cc}+/gu, " ")).join(" > ");
    return [JSON.stringify(id), title.trim() || "(no name)", id.file, "", ""];
  };
  return { kind: "A", text: tests.flatMap(fieldsOf).map((field) => `${field}\0`).join("") };
}

/** @param {{file: string, line: number}} place */
function quote({ file, line }) {
  try {
    const text = readFileSync(`${root}/${file}`, "utf8").split("\n")[line - 1];
    return `\n  at ${file}:${line}: ${text.trim().slice(0, MAX_SOURCE_LENGTH)}`;
  } catch {
    return `\n  at ${file}:${line}`;
  }
}

/** @param {any} error @param {boolean} isAssertion */
function headlineOf(error, isAssertion) {
  if (typeof error?.message !== "string") return isAssertion ? `${error}` : `it threw ${inspect(error)}`;
  const message = stripVTControlCharacters(error.message).trim();
  if (isAssertion) return message;
  if (!/^(ERR_)?MODULE_NOT_FOUND$/.test(error.code)) return `${error.name ?? "Error"}: ${message}`;
  return `${message.split(/\n| imported from /)[0]}: ${missingModuleAdvice}`;
}

/**
 * @param {any} error Anything that was thrown, in any realm.
 * @param {boolean} [isAssertion] By default, it is one if it comes from node:assert or Chai.
 * @param {string} [lead] Goes before the explanation.
 * @returns {Reply}
 */
function failure(error, isAssertion = error?.name === "AssertionError", lead = "") {
  const places = new Map(placesOf(error).map((place) => [`${place.file}:${place.line}`, place]));
  const text = lead + headlineOf(error, isAssertion).slice(0, MAX_MESSAGE_LENGTH) +
    [...places.values()].slice(0, MAX_PLACES).map(quote).join("");
  if (isAssertion) return { kind: "A", text: `failed\n${text}` };
  return { kind: text.includes("RangeError: Array buffer allocation failed") ? "M" : "E", text };
}

/** @param {Reply} reply @param {boolean} isReusable */
function send({ kind, text }, isReusable) {
  // Half of a surrogate pair is no string to the judge.
  sendReply(kind, text.replaceAll(`file://${root}/`, "").replace(/\p{Surrogate}/gu, "\ufffd"), isReusable);
}

module.exports = { NO_SUCH_TEST, PASSED, SKIPPED, awaitRequest, failure, leadsTo, listing, send, stepMaker };
