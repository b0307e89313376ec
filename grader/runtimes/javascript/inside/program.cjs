// The runner for whole programs in JavaScript: node program.cjs shared|process. The first case that
// an imitation of Node cannot serve gets the process to itself, and runs a copy on the disk as Node would.
"use strict";

const { createRequire, runMain } = require("node:module");
const { explainError, explainFault, replyKindOf } = require("./errors.cjs");
const { hasLibraries, hookImports } = require("./imports.cjs");
const { entry, entryPath, source, sourceMaps } = require("./source.cjs");
const { COMMONJS_NAMES, hasModuleSyntax, isEsModule } = require("./syntax.cjs");
const { decode, noteReading, readRequest, sendReply } = require("./wire.cjs");

const exit = process.exit.bind(process);
if (hasLibraries) hookImports({});
noteReading();
const isModule = isEsModule(entry, source);

/**
 * Before 20.19 and 22.12, Node takes any .js file outside a package for CommonJS. Later it goes by
 * the syntax error, and some releases miss a top-level await in brackets.
 */
function isDetectedAsModule() {
  if (entry.endsWith(".mjs")) return true;
  return Reflect.get(process.features, "require_module") && hasModuleSyntax(source);
}

function runUndetectedModule() {
  // Node's own code for a top-level await that nothing is left to settle.
  const onUnsettled = () => {
    process.exitCode ??= 13;
  };
  process.on("beforeExit", onUnsettled);
  const { ModuleLoader } = require("./modules.cjs");
  new ModuleLoader().linkEntry(source)
    .then((module) => module.evaluate())
    .finally(() => process.off("beforeExit", onUnsettled))
    .catch((error) => process.nextTick(() => {
      throw error;
    }));
}

/** @param {unknown} error */
function onUncaught(error) {
  if (process.listenerCount("uncaughtException") > 0) return;
  const text = explainError(error);
  sendReply(replyKindOf(text), text, false);
  exit(1);
}

const fault = explainFault(isModule, COMMONJS_NAMES);
sendReply("R", "", true);
let request = readRequest();
const argv = () => [process.argv[0], entryPath, .../** @type {string[]} */ (decode(request, () => []))];
if (process.argv[2] === "shared" && fault === undefined && !isModule) {
  const { Imitation } = require("./imitation.cjs");
  for (; request.length === 0; request = readRequest()) sendReply("R", "", true);
  new Imitation().serve(argv, () => {
    sendReply("A", "", true);
    request = readRequest();
  });
}
if (fault !== undefined) {
  sendReply("U", fault, false);
} else if (request.length === 0) {
  sendReply("R", "", false);
} else {
  process.argv = argv();
  process.on("uncaughtExceptionMonitor", onUncaught);
  // A compiler made it an ES module, which its author could not know.
  if (isModule && sourceMaps.length > 0) globalThis.require = createRequire(entryPath);
  if (isModule && !isDetectedAsModule()) runUndetectedModule();
  else runMain();
}
