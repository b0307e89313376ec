// The runner for Jest: node jest_runner.cjs shared|process FOLDER-OF-JEST. toolchain/framework.hpp says what it is
// asked. It loads Jest once, and Jest gives each run a context and a registry of modules of its own.
"use strict";

const { JestProject } = require("./jest_project.cjs");
const { select } = require("./jest_selection.cjs");
const { root } = require("./test_files.cjs");
const { NO_SUCH_TEST, PASSED, SKIPPED, awaitRequest, failure, listing, send } = require("./test_replies.cjs");
const { noteReading, sendReply } = require("./wire.cjs");

/**
 * @typedef {import("./test_replies.cjs").Reply} Reply
 * @typedef {import("./test_replies.cjs").TestId} TestId
 */

/** @type {JestProject} */
let project;
let hasStrayError = false;

/** @param {any} error */
function isAssertion(error) {
  // A matcher throws a plain error at a value of the wrong type, and a limit on time that the test states is a string.
  const text = `${error?.message ?? (typeof error === "string" ? error : "")}`;
  return error?.matcherResult !== undefined || /AssertionError$/.test(error?.constructor?.name) ||
    /^(expect\(|Exceeded timeout of |Failing test passed )/.test(text);
}

/** @param {string} file @param {TestId} [wanted] */
async function runFile(file, wanted) {
  const selection = select(project.circus, file, wanted);
  return { result: await project.run(`${root}/${file}`), selection };
}

/** @returns {Promise<Reply>} */
async function list() {
  const tests = [];
  for (const file of project.files) {
    const { result, selection } = await runFile(file);
    if (result.testExecError) throw selection.errors[0] ?? new Error(result.testExecError.stack);
    tests.push(...selection.listed);
  }
  return listing(tests);
}

/** @param {TestId} wanted @returns {Promise<Reply>} */
async function run(wanted) {
  const { result, selection: { test, errors } } = await runFile(wanted.file, wanted);
  const status = result.testResults[0]?.status;
  if (status !== "failed" && !result.testExecError) {
    if (!test) return NO_SUCH_TEST;
    return status === "passed" ? PASSED : SKIPPED;
  }
  if (errors.length > 0) return failure(errors[0], isAssertion(errors[0]));
  // A snapshot, or a count of assertions, fails without throwing.
  if (test?.errors.length > 0) return failure([test.errors[0]].flat()[0], true);
  return failure(new Error(result.testExecError.stack));
}

async function setUp() {
  project = new JestProject(process.argv[3]);
  await project.setUp();
  select(project.circus, "");
  await project.warmUp();
  noteReading();
  await project.translateAhead();
  project.keepFiles();
}

/** Timers and the like, which would go on into the next test. */
async function countPending() {
  await new Promise(setImmediate);
  return /** @type {any} */ (process).getActiveResourcesInfo()
    .filter((/** @type {string} */ kind) => !["Immediate", "PipeWrap"].includes(kind)).length;
}

async function serve() {
  const fault = await setUp().catch((error) => failure(error));
  // Jest has listeners of its own while a test runs.
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, () => (hasStrayError = true));
  sendReply("R", "", true);
  for (;;) {
    const wanted = awaitRequest();
    if (fault) {
      send(fault, true);
      continue;
    }
    project.restoreFiles();
    const reply = await (wanted ? run(wanted) : list()).catch((error) => failure(error, isAssertion(error)));
    project.keepFiles();
    send(reply, (await countPending()) === 0 && !hasStrayError);
  }
}

serve();
