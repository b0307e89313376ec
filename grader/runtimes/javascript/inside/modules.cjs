// Loads ES modules into any context, which Node's own loader cannot.
"use strict";

const { readFileSync } = require("node:fs");
const { createRequire, isBuiltin } = require("node:module");
const { dirname } = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { hasLibraries, hookImports, namesPackage } = require("./imports.cjs");
const { entryPath } = require("./source.cjs");
const { isEsModule } = require("./syntax.cjs");

/** @param {any} exported @param {vm.Context} [context] @param {object} [named] More exports. */
function asEsModule(exported, context, named) {
  const members = { ...exported, default: exported, ...named };
  return new vm.SyntheticModule(Object.keys(members), function () {
    for (const [name, value] of Object.entries(members)) this.setExport(name, value);
  }, { context });
}

/**
 * V8's cache of compiled code would keep the module, and so its whole context, for good.
 * @param {string} text
 * @param {vm.SourceTextModuleOptions} options
 */
function compileModule(text, options) {
  if (!options.context) return new vm.SourceTextModule(text, options);
  const { setFlagsFromString } = require("node:v8");
  setFlagsFromString("--no-compilation-cache");
  try {
    return new vm.SourceTextModule(text, options);
  } finally {
    setFlagsFromString("--compilation-cache");
  }
}

class ModuleLoader {
  /** @type {Map<string, vm.Module>} */
  #modules = new Map();
  /** @type {Promise<unknown>} */
  #linking = Promise.resolve();
  #realm;
  #beforeUsingNode;

  /**
   * @param {import("./realm.cjs").Realm} [realm] Without one, it is this process's own.
   * @param {() => void} [beforeUsingNode] Called before anything that cannot be loaded into a context.
   */
  constructor(realm, beforeUsingNode) {
    this.#realm = realm;
    this.#beforeUsingNode = beforeUsingNode;
  }

  /**
   * Gives the entry, ready to be evaluated.
   * @param {string} text
   * @param {object} [meta] More members for its `import.meta`.
   */
  linkEntry(text, meta) {
    return this.#link(this.#compile(text, entryPath, meta));
  }

  /** @param {string} text @param {string} filename @param {object} [more] @returns {vm.Module} */
  #compile(text, filename, more) {
    const module = compileModule(text, {
      identifier: filename,
      context: this.#realm?.context,
      initializeImportMeta: (meta) =>
        Object.assign(meta, { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) }, more),
      importModuleDynamically: /** @type {any} */ ((/** @type {string} */ name) => {
        this.#beforeUsingNode?.();
        return this.#import(name, filename);
      }),
    });
    this.#modules.set(filename, module);
    return module;
  }

  /** @param {string} name @param {string} from */
  #resolve(name, from) {
    const library = this.#realm?.loadLibrary(name);
    if (library) return asEsModule(library, this.#realm?.context);
    if (hasLibraries && namesPackage(name)) return this.#importPackage(name);
    const requireThere = createRequire(from);
    const path = requireThere.resolve(name);
    const known = this.#modules.get(path);
    if (known) return known;
    const text = isBuiltin(path) ? "" : readFileSync(path, "utf8");
    if (isEsModule(path, text)) return this.#compile(text, path);
    this.#beforeUsingNode?.();
    const module = asEsModule(requireThere(path));
    this.#modules.set(path, module);
    return module;
  }

  /**
   * Only Node's own loader knows what a package offers to `import`.
   * @param {string} name
   */
  async #importPackage(name) {
    this.#beforeUsingNode?.();
    hookImports({});
    const namespace = await import(name);
    return asEsModule(namespace.default, undefined, namespace);
  }

  /** @param {vm.Module} module */
  async #link(module) {
    // One at a time, because two imports may be under way that share a file.
    const linked = this.#linking.then(async () => {
      if (module.status === "unlinked") await module.link((name, from) => this.#resolve(name, from.identifier));
    });
    this.#linking = linked.catch(() => {});
    await linked;
    return module;
  }

  /** @param {string} name @param {string} from */
  async #import(name, from) {
    const module = await this.#link(await this.#resolve(name, from));
    if (module.status !== "evaluating") await module.evaluate();
    return module;
  }
}

module.exports = { ModuleLoader };
