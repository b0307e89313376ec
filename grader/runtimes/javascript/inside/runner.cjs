// The runner for functions and classes in JavaScript: node runner.cjs shared|process FUNCTION TYPE...
"use strict";

const { dirname } = require("node:path");
const vm = require("node:vm");
const { Case } = require("./call.cjs");
const { runInterruptibly } = require("./context.cjs");
const { explainError, explainFault, replyKindOf } = require("./errors.cjs");
const { declaredObject, explainMissing, findTarget } = require("./function.cjs");
const { whyMissing } = require("./libraries.cjs");
const { ModuleLoader } = require("./modules.cjs");
const { freshRealm, needOwnRealm, needsOwnRealm, ownRealm, stopForOwnRealm } = require("./realm.cjs");
const { entry, entryPath, source } = require("./source.cjs");
const { isEsModule } = require("./syntax.cjs");
const { noteReading, readRequest, sendFrame, sendReply } = require("./wire.cjs");

/** @typedef {import("./realm.cjs").Realm} Realm */

const { apply } = Reflect;
const entryFolder = dirname(entryPath);
const emptyScript = new vm.Script("");

if (process.argv[2] !== "shared") needOwnRealm();

/** @param {string} kind @param {string} text */
function reply(kind, text) {
  sendReply(kind, text, !needsOwnRealm());
}

/** @param {unknown} error */
function replyWithError(error, place = "") {
  const text = explainError(error);
  reply(replyKindOf(text), place + text);
}

/**
 * @param {Record<string, any>} declared
 * @param {unknown} exported
 * @param {Case} current
 */
function answerCase(declared, exported, current) {
  try {
    const target = findTarget(declared, exported);
    if (target === undefined) return reply("U", explainMissing(declared));
    if (current.onlyLoads) return reply("R", "");
    const frame = current.answer(target, declared);
    return sendFrame("A", frame, !needsOwnRealm(), current.callNs);
  } catch (error) {
    return replyWithError(error, current.place);
  }
}

/** @param {vm.Script} script @param {Realm} realm @param {Buffer} request */
function runScript(script, realm, request) {
  try {
    const current = new Case(request, realm);
    const module = realm.makeModule();
    const load = realm.run(script)(realm.require, module, module.exports, entryPath, entryFolder);
    const returned = apply(load, module.exports, []);
    const declared = typeof returned === "object" && returned !== null ? returned : { __proto__: null };
    answerCase(declared, module.exports, current);
  } catch (error) {
    replyWithError(error);
  }
}

/** Never back to the event loop, so that nothing runs after the answer. */
function serveScript() {
  // Inside a function, top-level names are quick locals, and cannot clash with a global.
  const script = new vm.Script(
    "(function (require, module, exports, __filename, __dirname) { return function () {" +
      `\n${source}\n;return ${declaredObject(vm.compileFunction)}; }; })`,
    { filename: entryPath, lineOffset: -1 },
  );
  sendReply("R", "", true);
  let request = readRequest();
  if (!needsOwnRealm()) {
    runInterruptibly(() => {
      for (; ; request = readRequest()) runScript(script, freshRealm(), request);
    });
  }
  runScript(script, ownRealm(), request);
  readRequest();
}

/**
 * Gives the module, whose last line calls `onLoaded`.
 * @param {string} text
 * @param {Realm} realm
 * @param {ModuleLoader} loader
 * @param {(declared: Record<string, any>) => void} onLoaded
 */
function linkModule(text, realm, loader, onLoaded) {
  // Sites run a file that mixes both kinds of module.
  const module = realm.makeModule();
  Object.assign(realm.global, { require: realm.require, module, exports: module.exports });
  return loader.linkEntry(text, { onLoaded });
}

/**
 * Replies, unless the case turns out to need the process's own realm.
 * @param {string} text
 * @param {Buffer} request
 */
async function runModuleAfresh(text, request) {
  const realm = freshRealm();
  const current = new Case(request, realm);
  let hasStarted = false;
  const loader = new ModuleLoader(realm, () => {
    if (hasStarted) stopForOwnRealm();
    throw new Error("it imports something of Node's");
  });
  /** @type {Record<string, any> | undefined} */
  let declared;
  const module = await linkModule(text, realm, loader, (names) => (declared = names)).catch(needOwnRealm);
  if (!module) return;
  hasStarted = true;
  runInterruptibly(() => {
    // The context runs all that it has queued before this returns.
    module.evaluate().catch(() => {});
    // Node has queued a job of its own there since, which would keep the context alive.
    realm.run(emptyScript);
    if (declared) answerCase(declared, module.namespace, current);
    else if (module.status === "errored") replyWithError(module.error);
    else needOwnRealm(); // It waits for the event loop.
  });
}

async function serveModule() {
  const text = `${source}\n;import.meta.onLoaded(${declaredObject((whole) => new vm.SourceTextModule(whole))});`;
  // A promise that a solution leaves rejected is no failure of its function.
  process.on("unhandledRejection", () => {});
  sendReply("R", "", true);
  let request = readRequest();
  while (!needsOwnRealm()) {
    await runModuleAfresh(text, request);
    if (needsOwnRealm()) break;
    // Node lets go of the case's context only between turns of the event loop.
    await new Promise(setImmediate);
    request = readRequest();
  }
  const realm = ownRealm();
  const current = new Case(request, realm);
  try {
    let declared = {};
    const module = await linkModule(text, realm, new ModuleLoader(realm), (names) => (declared = names));
    await module.evaluate();
    answerCase(declared, module.namespace, current);
  } catch (error) {
    replyWithError(error);
  }
  readRequest();
}

if (process.env.GRADER_LIBRARY !== undefined) {
  sendReply("R", whyMissing(process.env.GRADER_LIBRARY), false);
  readRequest(); // The judge ends it meanwhile.
}
noteReading();
const isModule = isEsModule(entry, source, []);
const fault = explainFault(isModule, []);
if (fault !== undefined) {
  sendReply("R", "", true);
  for (;;) {
    readRequest();
    sendReply("U", fault, true);
  }
}
if (isModule) serveModule();
else serveScript();
