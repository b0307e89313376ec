// Jest's `testRunner`. It has jest-circus run a file, but only the wanted test in it, with its groups and their hooks.
"use strict";

const { Console } = require("node:console");
const { isDeclaredByStudent } = require("./test_files.cjs");
const { leadsTo, stepMaker } = require("./test_replies.cjs");

/**
 * @typedef {import("./test_replies.cjs").Step} Step
 * @typedef {import("./test_replies.cjs").TestId} TestId
 */

/** One run of one file. */
class Selection {
  /** @type {TestId[]} */
  listed = [];
  /** @type {any} The wanted one, as jest-circus holds it. */
  test;
  /** @type {unknown[]} As they were thrown, since Jest later turns them into text. */
  errors = [];

  /**
   * @param {Function} circus
   * @param {string} file
   * @param {TestId} [wanted] Without one, the tests are only listed.
   */
  constructor(circus, file, wanted) {
    this.circus = circus;
    this.file = file;
    this.wanted = wanted;
  }

  /** @param {any} event @param {any} state */
  handle(event, state) {
    if (event.name === "run_start") {
      state.hasFocusedTests = false;
      this.#narrow(state.rootDescribeBlock, [], state);
    }
    if (event.name === "test_retry" || event.name === "describe_retry") this.errors = [];
    if (["test_fn_failure", "hook_failure", "error"].includes(event.name)) this.errors.push(event.error);
  }

  /**
   * Says whether the wanted test is in it.
   * @param {any} group
   * @param {Step[]} steps
   * @param {any} state
   * @returns {boolean}
   */
  #narrow(group, steps, state) {
    const stepTo = stepMaker();
    group.children = group.children.filter((/** @type {any} */ child) => {
      if (!holdsTeachersTest(child)) return false;
      const id = { file: this.file, steps: [...steps, stepTo(child.name)] };
      if (child.type !== "test") return this.#narrow(child, id.steps, state);
      state.hasFocusedTests ||= child.mode === "only" && group.mode !== "skip";
      this.listed.push(id);
      if (id.steps.length !== this.wanted?.steps.length || !leadsTo(id.steps, this.wanted)) return false;
      this.test = child;
      return true;
    });
    const holdsWanted = group.children.length > 0;
    group.hooks = holdsWanted ? group.hooks.filter(isTeachers) : [];
    return holdsWanted;
  }
}

/** @param {any} declared A test or a hook. */
function isTeachers(declared) {
  return !isDeclaredByStudent(declared.asyncError);
}

/** @param {any} child @returns {boolean} */
function holdsTeachersTest(child) {
  return child.type === "test" ? isTeachers(child) : child.children.some(holdsTeachersTest);
}

/** @type {Selection} */
let current;

/** @type {(globalConfig: unknown, config: unknown, environment: any, ...more: unknown[]) => Promise<unknown>} */
function runFile(globalConfig, config, environment, ...more) {
  const selection = current;
  const handleOwn = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (/** @type {unknown} */ event, /** @type {unknown} */ state) => {
    selection.handle(event, state);
    return handleOwn?.(event, state);
  };
  // Jest's own would hold back what is printed until the end, or wrap it.
  environment.global.console = new Console(process.stdout, process.stderr);
  return selection.circus(globalConfig, config, environment, ...more);
}

/**
 * For the next run.
 * @param {ConstructorParameters<typeof Selection>} parts
 */
runFile.select = (...parts) => (current = new Selection(...parts));

module.exports = runFile;
