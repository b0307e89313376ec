// The runner for whole programs in JavaScript. They need Node's own loader, streams and event loop,
// so each case has a process of its own, which runs a copy on the disk as Node would.
"use strict";

const vm = require("node:vm");
const { join } = require("node:path");
const { COMMONJS_NAMES, isEsModule, moduleLoader } = require("./modules.cjs");
const {
  companions, explainEitherSyntax, explainError, explainModuleSyntax, fileName, replyKindOf, source,
} = require("./source.cjs");
const { decode, readRequest, sendReply } = require("./wire.cjs");

const exit = process.exit.bind(process);
const { GRADER_FOLDER: folder = "" } = process.env;
const path = join(folder, companions[0] || fileName);
const isModule = isEsModule(fileName, source);

function explainFault() {
  if (isModule) return explainModuleSyntax();
  try {
    vm.compileFunction(source, COMMONJS_NAMES, { filename: fileName });
    return undefined;
  } catch (error) {
    return explainEitherSyntax(error);
  }
}

/** Before 20.19 and 22.12, Node takes any .js file outside a package for CommonJS. */
function runUndetectedModule() {
  // Node's own code for a top-level await that nothing is left to settle.
  const onUnsettled = () => {
    process.exitCode ??= 13;
  };
  process.on("beforeExit", onUnsettled);
  moduleLoader(companions, fileName, path).run(source)
    .finally(() => process.off("beforeExit", onUnsettled))
    .catch((error) => process.nextTick(() => {
      throw error;
    }));
}

/** @param {unknown} error */
function onUncaught(error) {
  if (process.listenerCount("uncaughtException") > 0) return;
  const text = explainError(error).split(`${folder}/`).join("");
  sendReply(replyKindOf(text), text, false);
  exit(1);
}

const fault = explainFault();
sendReply("R", "", true);
const request = readRequest();
if (fault !== undefined) {
  sendReply("U", fault, false);
} else if (request.length === 0) {
  sendReply("R", "", false);
} else {
  process.argv = [process.argv[0], path, .../** @type {string[]} */ (decode(request, () => []))];
  process.on("uncaughtExceptionMonitor", onUncaught);
  const isDetected = path.endsWith(".mjs") || Reflect.get(process.features, "require_module");
  if (isModule && !isDetected) runUndetectedModule();
  else require("node:module").runMain();
}
