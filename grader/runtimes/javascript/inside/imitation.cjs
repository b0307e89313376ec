// Runs a whole program in a fresh context, with stand-ins for the few parts of Node that most
// programs use: reading all of a small input, or its lines, and printing. That saves starting Node.
//
// Only a clean end counts. At anything else, the attempt is dropped with all that it printed, and
// the program is left to Node itself. So each stand-in gives up wherever Node might act otherwise.
"use strict";

const { readSync } = require("node:fs");
const { format } = require("node:util");
const { promiseHooks } = require("node:v8");
const vm = require("node:vm");
const { interrupt, makeContext, nodeGlobals, runInterruptibly } = require("./context.cjs");
const { entryPath, folder, source } = require("./source.cjs");
const { COMMONJS_NAMES } = require("./syntax.cjs");
const { writeAll } = require("./wire.cjs");

/** Node hands a longer input to listeners in several parts. */
const MAX_INPUT_BYTES = 65535;
const MAX_OUTPUT_LENGTH = 16 << 20;

/**
 * @typedef {object} Host
 * @property {string} input
 * @property {string[]} argv
 * @property {string[]} absentNames
 * @property {(fd: number, text: string) => void} write
 * @property {(...values: unknown[]) => string} format
 * @property {() => never} exit
 * @property {() => never} giveUp
 */

/**
 * Runs inside the context, from its source text, so that all it makes belongs to that context.
 * @param {Host} host
 * @param {Function} program
 * @param {string} filename
 * @param {string} dirname
 */
function runWithStandIns(host, program, filename, dirname) {
  const { input, argv, absentNames, write, format: formatted, exit, giveUp } = host;
  const { apply, ownKeys } = Reflect;
  const { hasOwn } = Object;
  const Guarded = Proxy;
  /** @param {unknown} holds */
  const need = (holds) => holds || giveUp();
  /** @type {ProxyHandler<any>} */
  const guard = { get: (members, name) => (hasOwn(members, name) ? members[name] : giveUp()) };
  for (const trap of ["set", "has", "ownKeys", "getPrototypeOf", "setPrototypeOf", "defineProperty", "deleteProperty",
    "getOwnPropertyDescriptor", "preventExtensions", "construct"]) Reflect.set(guard, trap, giveUp);
  /** Any other use of it gives up. @type {(members: object) => any} */
  const only = (members) => new Guarded(members, guard);

  /** @param {unknown} name */
  const isUtf8 = (name) => name === "utf8" || name === "utf-8" || name === "UTF-8";
  const bytes = only({
    toString: (name = "utf8", /** @type {unknown} */ start) => need(isUtf8(name) && start === undefined) && input,
    [Symbol.toPrimitive]: () => input,
  });
  const lines = /[\r\u2028\u2029]/.test(input) ? undefined : input.split("\n");
  /** @type {"file" | "stream" | "lines" | undefined} */
  let reader;
  let [hasEventsBegun, isDecoded, isFlowing, isClosed, mayClose] = [false, false, false, false, false];
  /** @type {Record<string, Function | undefined>} */
  const listeners = Object.create(null);
  /** @param {typeof reader} way */
  const readAs = (way) => {
    need(!hasEventsBegun && (reader === undefined || (reader === way && way === "stream")));
    reader = way;
  };
  /** @type {(name: string, listener: unknown) => void} */
  const listen = (name, listener) => {
    need(!hasEventsBegun && !listeners[name] && typeof listener === "function");
    listeners[name] = /** @type {Function} */ (listener);
  };
  /** @type {(owner: unknown, name: string, values: unknown[]) => void} */
  const emit = (owner, name, values) => apply(listeners[name] ?? (() => {}), owner, values);

  const stdin = only({
    fd: 0,
    setEncoding(/** @type {unknown} */ name) {
      need(isUtf8(name) && !hasEventsBegun);
      isDecoded = true;
      return stdin;
    },
    resume() {
      need(!hasEventsBegun);
      isFlowing = true;
      return stdin;
    },
    on(/** @type {string} */ name, /** @type {unknown} */ listener) {
      need(name === "data" || name === "end");
      readAs("stream");
      listen(name, listener);
      return stdin;
    },
  });
  const stdout = only({
    write: (/** @type {unknown[]} */ ...values) => {
      write(1, values.length === 1 && typeof values[0] === "string" ? values[0] : giveUp());
      return true;
    },
  });
  const lineReader = only({
    on(/** @type {string} */ name, /** @type {unknown} */ listener) {
      need(name === "line" || name === "close");
      listen(name, listener);
      return lineReader;
    },
    close() {
      // Versions of Node differ in what follows any earlier or later call.
      need(mayClose && !isClosed);
      isClosed = true;
      emit(lineReader, "close", []);
    },
  });
  const fs = only({
    readFileSync(/** @type {unknown} */ file, /** @type {any} */ options) {
      need(file === 0 || file === "/dev/stdin");
      readAs("file");
      if (options === undefined) return bytes;
      return need(isUtf8(options) || (isUtf8(options?.encoding) && ownKeys(options).length === 1)) && input;
    },
  });
  const readline = only({
    createInterface(/** @type {any} */ options) {
      need(lines && options !== stdin && options?.input === stdin && !options.terminal);
      const names = ownKeys(options);
      for (let index = 0; index < names.length; index++) {
        const name = names[index];
        need(name === "input" || name === "terminal" || name === "crlfDelay" ||
          (name === "output" && options.output === stdout));
      }
      readAs("lines");
      return lineReader;
    },
  });
  /** @param {number} fd */
  const printer = (fd) => (/** @type {unknown[]} */ ...values) => {
    for (let index = 0; index < values.length; index++) {
      need(values[index] === null || (typeof values[index] !== "object" && typeof values[index] !== "function"));
    }
    write(fd, `${apply(formatted, undefined, values)}\n`);
  };
  const standIns = {
    console: only({ log: printer(1), error: printer(2) }),
    process: only({
      stdin, stdout, argv: [...argv], platform: "linux", exit: (code = 0) => (code === 0 ? exit() : giveUp()),
    }),
  };
  for (const name of absentNames) Object.defineProperty(globalThis, name,
    { get: giveUp, set: giveUp, configurable: true });
  for (const [name, value] of Object.entries(standIns)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  const exports = {};
  const module = only({ exports });
  const require = only(Object.assign((/** @type {unknown} */ name) => {
    if (name === "fs" || name === "node:fs") return fs;
    return name === "readline" || name === "node:readline" ? readline : giveUp();
  }, { main: module }));

  apply(program, exports, [exports, require, module, filename, dirname]);
  hasEventsBegun = true;
  if (reader === "stream") {
    need(isFlowing || listeners.data);
    if (input !== "") emit(stdin, "data", [isDecoded ? input : bytes]);
    emit(stdin, "end", []);
  } else if (reader === "lines" && lines) {
    const last = lines.length - 1;
    for (let index = 0; index < last; index++) {
      mayClose = index === last - 1 && lines[last] === "";
      emit(lineReader, "line", [lines[index]]);
    }
    mayClose = false;
    if (lines[last] !== "") emit(lineReader, "line", [lines[last]]);
    if (!isClosed) emit(lineReader, "close", []);
  } else {
    need(!isFlowing);
  }
}

class Imitation {
  #runner = new vm.Script(`"use strict"; (${runWithStandIns})`);
  #program = new vm.Script(`(function (${COMMONJS_NAMES}) {\n${source}\n})`, { filename: entryPath, lineOffset: -1 });
  #input = Buffer.allocUnsafe(MAX_INPUT_BYTES + 1);
  #printed = ["", "", ""];
  #hasEnded = false;

  /**
   * Runs case after case, and returns at the first that needs Node itself, of which it has printed nothing.
   * @param {() => string[]} argvOfCase
   * @param {() => void} goToNextCase Called once a case has ended with the exit code 0.
   */
  serve(argvOfCase, goToNextCase) {
    // A promise needs Node's event loop, and its rules for rejections.
    const stopWatchingPromises = promiseHooks.onInit(interrupt);
    // Watching for interrupts takes a thread, so one watch serves until a program calls process.exit.
    do {
      runInterruptibly(() => {
        for (;;) {
          if (this.#hasEnded) this.#flush(goToNextCase);
          this.#attempt(argvOfCase());
          if (!this.#hasEnded) return;
        }
      });
    } while (this.#hasEnded);
    stopWatchingPromises();
  }

  /** @param {() => void} goToNextCase */
  #flush(goToNextCase) {
    for (const fd of [1, 2]) {
      const bytes = Buffer.from(this.#printed[fd]);
      writeAll(fd, bytes, bytes.length);
    }
    goToNextCase();
  }

  /** @param {string[]} argv */
  #attempt(argv) {
    this.#hasEnded = false;
    const printed = (this.#printed = ["", "", ""]);
    // From a position, so that Node itself can still read it all.
    const size = readSync(0, this.#input, 0, this.#input.length, 0);
    if (size > MAX_INPUT_BYTES) return;
    /** @type {Host} */
    const host = {
      input: this.#input.toString("utf8", 0, size),
      argv,
      absentNames: [...nodeGlobals, "FinalizationRegistry", "WebAssembly"],
      format,
      write(fd, text) {
        // Halves of a character that Node would encode apart must not be joined.
        if ((printed[fd] += text).length > MAX_OUTPUT_LENGTH || /[\ud800-\udbff]$/.test(text)) interrupt();
      },
      exit: () => {
        this.#hasEnded = true;
        return interrupt();
      },
      giveUp: interrupt,
    };
    const context = makeContext();
    try {
      this.#runner.runInContext(context)(host, this.#program.runInContext(context), entryPath, folder);
      this.#hasEnded = true;
    } catch {
      // Node reports it best.
    }
  }
}

module.exports = { Imitation };
