// Loads from memory what a solution requires or imports: Node's own modules, and the student's
// other files.
"use strict";

const vm = require("node:vm");

/**
 * @typedef {object} Loader
 * @property {(name: string) => unknown} require
 * @property {(text: string) => Promise<any>} run Gives the exports of the entry, as an ES module.
 */

const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

/**
 * As Node decides for a file outside any package.
 * @param {string} path
 * @param {string} text
 * @param {string[]} reserved Names that a script may not declare.
 */
function isEsModule(path, text, reserved = COMMONJS_NAMES) {
  if (/\.[cm]js$/i.test(path)) return /\.mjs$/i.test(path);
  /** @param {() => unknown} compile */
  const compiles = (compile) => {
    try {
      return compile() !== undefined;
    } catch {
      return false;
    }
  };
  return !compiles(() => vm.compileFunction(text, reserved)) && compiles(() => new vm.SourceTextModule(text));
}

/** @param {any} exported */
function asEsModule(exported) {
  const members = { ...exported, default: exported };
  return new vm.SyntheticModule(Object.keys(members), function () {
    for (const [name, value] of Object.entries(members)) this.setExport(name, value);
  });
}

/**
 * @param {string[]} companions The entry's path, and then the path and text of each other file.
 * @param {string} fileName The entry's name in messages.
 * @param {string} [entryOnDisk]
 * @returns {Loader}
 */
function moduleLoader([entry, ...others], fileName, entryOnDisk) {
  const { isBuiltin } = require("node:module");
  const { dirname, join, relative } = require("node:path");
  /** @type {Map<string, {exports: unknown}>} */
  const required = new Map();
  /** @type {Map<string, vm.Module>} */
  const imported = new Map();
  /** @type {Map<vm.Module, string>} */
  const pathOf = new Map();

  /** @param {string} name @param {string} from */
  function find(name, from) {
    const stem = join(dirname(from), name);
    const paths = name.startsWith(".") ? [stem, `${stem}.js`, `${stem}.cjs`, join(stem, "index.js")] : [];
    const at = others.findIndex((path, index) => index % 2 === 0 && paths.includes(path));
    if (at < 0) throw new Error(`Cannot find module '${name}': only Node's own modules and your files are available`);
    return { path: others[at], text: others[at + 1] };
  }

  /** @type {(from: string) => (name: string) => unknown} */
  const requireFrom = (from) => (name) => {
    if (isBuiltin(name)) return require(name);
    const { path, text } = find(name, from);
    if (!required.has(path)) {
      const module = { exports: {} };
      required.set(path, module);
      const load = vm.compileFunction(text, COMMONJS_NAMES, { filename: path });
      load.call(module.exports, module.exports, requireFrom(path), module, `/${path}`, dirname(`/${path}`));
    }
    return required.get(path)?.exports;
  };

  /** @param {string} text @param {string} path @param {string} shownPath @returns {vm.Module} */
  function compile(text, path, shownPath) {
    const filename = entryOnDisk ? join(entryOnDisk, relative(`/${entry}`, `/${path}`)) : `/${shownPath}`;
    const url = require("node:url").pathToFileURL(filename).href;
    const module = new vm.SourceTextModule(text, {
      identifier: shownPath,
      initializeImportMeta: (meta) => Object.assign(meta, { url, filename, dirname: dirname(filename) }),
      importModuleDynamically: /** @type {any} */ ((/** @type {string} */ name) => evaluate(resolve(name, path))),
    });
    pathOf.set(module, path);
    return module;
  }

  /** @param {string} name @param {string} from */
  function resolve(name, from) {
    const file = isBuiltin(name) ? undefined : find(name, from);
    const key = file?.path ?? name;
    const module = imported.get(key) ?? (file && isEsModule(file.path, file.text)
      ? compile(file.text, file.path, file.path)
      : asEsModule(requireFrom(from)(name)));
    imported.set(key, module);
    return module;
  }

  /** @type {Promise<unknown>} */
  let linking = Promise.resolve();

  /** @param {vm.Module} module */
  async function evaluate(module) {
    // One at a time, because two imports may be under way that share a file.
    const linked = linking.then(async () => {
      if (module.status === "unlinked") await module.link((name, from) => resolve(name, pathOf.get(from) ?? entry));
    });
    linking = linked.catch(() => {});
    await linked;
    if (module.status !== "evaluating") await module.evaluate();
    return module;
  }

  return {
    require: requireFrom(entry),
    run: async (text) => (await evaluate(compile(text, entry, fileName))).namespace,
  };
}

module.exports = { COMMONJS_NAMES, isEsModule, moduleLoader };
