// The runner for whole programs in JavaScript. They need Node's own streams and event loop, so each
// case has a process of its own, which ends as it would have without the judge.
"use strict";

const vm = require("node:vm");
const { COMMONJS_NAMES, isEsModule, moduleLoader } = require("./modules.cjs");
const {
  companions, explainEitherSyntax, explainError, explainModuleSyntax, fileName, replyKindOf, source,
} = require("./source.cjs");
const { decode, readRequest, sendReply } = require("./wire.cjs");

const exit = process.exit.bind(process);

const folder = process.cwd();
const path = require("node:path").join(folder, fileName);
const main = { id: ".", filename: path, exports: {}, parent: null };
const loader = moduleLoader(companions, fileName, main);
const isModule = isEsModule(fileName, source);

function runModule() {
  // Node's own code for a top-level await that nothing is left to settle.
  const onUnsettled = () => {
    process.exitCode ??= 13;
  };
  process.on("beforeExit", onUnsettled);
  loader.run(source).then(() => process.off("beforeExit", onUnsettled));
}

/** @returns {(() => void) | string} The program, or why there is none. */
function compile() {
  if (isModule) return explainModuleSyntax() ?? runModule;
  try {
    const script = vm.compileFunction(source, COMMONJS_NAMES, {
      filename: fileName,
      .../** @type {object} */ ({ importModuleDynamically: loader.import }),
    });
    return () => script.call(main.exports, main.exports, loader.require, main, path, folder);
  } catch (error) {
    return explainEitherSyntax(error);
  }
}

/** @param {unknown} error */
function onUncaught(error) {
  if (process.listenerCount("uncaughtException") > 0) return;
  const text = explainError(error);
  sendReply(replyKindOf(text), text, false);
  exit(1);
}

/** A program gets a larger stack by starting itself as a worker, and its file is not on the disk. */
function offerSourceToWorkers() {
  const threads = require("node:worker_threads");
  const url = require("node:url").pathToFileURL(path).href;
  const quoted = JSON.stringify;
  const itself = isModule
    ? new URL(`data:text/javascript,${encodeURIComponent(source.replaceAll("import.meta.url", quoted(url)))}`)
    : `process.mainModule = require.main = module;
      require("vm").compileFunction(${quoted(source)}, ${quoted(COMMONJS_NAMES)}, ${quoted({ filename: fileName })})
        .call(exports, exports, require, module, ${quoted(path)}, ${quoted(folder)});`;
  Object.assign(threads, {
    Worker: class Worker extends threads.Worker {
      /** @param {string | URL} file @param {import("node:worker_threads").WorkerOptions} [options] */
      constructor(file, options) {
        const isItself = [path, url].includes(`${file}`);
        super(isItself ? itself : file, isItself ? { ...options, eval: !isModule } : options);
      }
    },
  });
}

const program = compile();
sendReply("R", "", true);
const request = readRequest();
if (typeof program === "string") {
  sendReply("U", program, false);
} else if (request.length === 0) {
  sendReply("R", "", false);
} else {
  process.argv = [process.argv[0], path, .../** @type {string[]} */ (decode(request, () => []))];
  Object.assign(process, { mainModule: Object.assign(main, { require: loader.require }) });
  if (source.includes("worker_threads")) offerSourceToWorkers();
  process.on("uncaughtExceptionMonitor", onUncaught);
  program();
}
