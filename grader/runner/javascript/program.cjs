// The runner for whole programs in JavaScript. They need Node's own streams and event loop, so each
// case has a process of its own, which ends as it would have without the judge.
"use strict";

const vm = require("node:vm");
const { moduleLoader } = require("./realm.cjs");
const { companions, explainError, explainSyntax, fileName, replyKindOf, source } = require("./source.cjs");
const { decode, readRequest, sendReply } = require("./wire.cjs");

const exit = process.exit.bind(process);

/** @returns {Function | string} The program, or why there is none. */
function compile() {
  try {
    return vm.compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], {
      filename: fileName,
    });
  } catch (error) {
    return explainSyntax(error);
  }
}

/** @param {unknown} error */
function onUncaught(error) {
  if (process.listenerCount("uncaughtException") > 0) return;
  const text = explainError(error);
  sendReply(replyKindOf(text), text, false);
  exit(1);
}

/**
 * A program gets a larger stack by starting itself as a worker, and its file is not on the disk.
 * @param {string} path
 */
function offerSourceToWorkers(path) {
  const threads = require("node:worker_threads");
  Object.assign(threads, {
    Worker: class Worker extends threads.Worker {
      /** @param {string | URL} file @param {import("node:worker_threads").WorkerOptions} [options] */
      constructor(file, options) {
        super(file === path ? source : file, file === path ? { ...options, eval: true } : options);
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
  const path = `/${fileName}`;
  const main = { id: ".", filename: path, exports: {}, parent: null };
  process.argv = [process.argv[0], path, .../** @type {string[]} */ (decode(request, () => []))];
  Object.assign(process, { mainModule: main });
  if (source.includes("worker_threads")) offerSourceToWorkers(path);
  process.on("uncaughtExceptionMonitor", onUncaught);
  program.call(main.exports, main.exports, moduleLoader(companions, main), main, path, "/");
}
