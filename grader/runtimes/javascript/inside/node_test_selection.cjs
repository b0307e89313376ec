// Stands between the tests and node:test, and hands on only the wanted test, its groups and their hooks.
// Node's own filters cannot list tests or tell namesakes apart, and must be set before it starts.
"use strict";

const { AsyncLocalStorage } = require("node:async_hooks");
const nodeTest = require("node:test");
const { isDeclaredByStudent } = require("./test_files.cjs");
const { leadsTo, stepMaker } = require("./test_replies.cjs");

/**
 * @typedef {import("./test_replies.cjs").Step} Step
 * @typedef {import("./test_replies.cjs").TestId} TestId
 * @typedef {{file: string, steps: Step[], stepTo: (name: string) => Step}} Group
 * @typedef {(real: Function, given: any[], isSkipped: boolean) => unknown} Handler
 */

/** @type {AsyncLocalStorage<Group | "test">} */
const scope = new AsyncLocalStorage();

const selection = {
  /** @type {TestId | undefined} Without one, tests are only listed. */
  wanted: undefined,
  /** @type {TestId[]} */
  listed: [],
  isFound: false,
};

/** @type {Group} */
let topGroup;

/**
 * What is declared outside any group from now on belongs to `file`.
 * @param {string} file
 */
function enterFile(file) {
  topGroup = { file, steps: [], stepTo: stepMaker() };
}

/**
 * Each of the name, the options and the body may be left out.
 * @param {any[]} given
 */
function partsOf(given) {
  const body = given.find((part) => typeof part === "function");
  const name = (typeof given[0] === "string" && given[0]) || body?.name || "<anonymous>";
  return { name, options: given.find((part) => typeof part === "object") ?? {}, body };
}

/**
 * A proxy keeps the body's length, which says whether it takes a callback.
 * @param {Group | "test"} inner
 * @param {Function | undefined} body
 */
function within(inner, body) {
  return body && new Proxy(body, { apply: (...call) => scope.run(inner, () => Reflect.apply(...call)) });
}

/**
 * @param {boolean} isGroup
 * @returns {Handler}
 */
function declaring(isGroup) {
  return (real, given, isSkipped) => {
    const parent = scope.getStore() ?? topGroup;
    // A sub-test exists only once its parent runs, and so is part of that test.
    if (parent === "test") return real(...given);
    const { name, options, body } = partsOf(given);
    const id = { file: parent.file, steps: [...parent.steps, parent.stepTo(name)] };
    const group = { ...id, stepTo: stepMaker() };
    // The body of a skipped group never runs, so the group stands for its tests.
    const hasChildren = isGroup && !isSkipped && !options.skip;
    const { wanted } = selection;
    if (!wanted) {
      if (!hasChildren) selection.listed.push(id);
      const context = { name, signal: new AbortController().signal };
      return Promise.resolve(hasChildren ? within(group, body)?.call(context, context) : undefined);
    }
    if (!leadsTo(id.steps, wanted) || hasChildren === (id.steps.length === wanted.steps.length)) {
      return Promise.resolve();
    }
    selection.isFound ||= !hasChildren;
    return real(name, options, within(isGroup ? group : "test", body));
  };
}

/** @type {Handler} */
const addHook = (real, given) => (selection.wanted ? real(...given) : undefined);

/** @type {Map<string | symbol, Handler>} */
const handlers = new Map([
  ["test", declaring(false)], ["it", declaring(false)], ["describe", declaring(true)], ["suite", declaring(true)],
  ["before", addHook], ["after", addHook], ["beforeEach", addHook], ["afterEach", addHook],
]);

/**
 * @param {any} real One of node:test's functions, which holds others.
 * @param {Handler} handle
 * @returns {any}
 */
function standInFor(real, handle, isSkipped = false) {
  return new Proxy(real, {
    apply: (_, __, given) => (isDeclaredByStudent(new Error()) ? Promise.resolve() : handle(real, given, isSkipped)),
    get(_, key) {
      const isVariant = ["skip", "todo", "only", "expectFailure"].includes(String(key));
      const inner = isVariant ? handle : handlers.get(key);
      return inner && real[key] ? standInFor(real[key], inner, key === "skip") : real[key];
    },
  });
}

module.exports = { enterFile, selection, standIn: standInFor(nodeTest, declaring(false)) };
