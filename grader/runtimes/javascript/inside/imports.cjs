// Hooks for Node's own loader of ES modules. Above all, `import` ignores NODE_PATH, which names the suite's libraries.
// Before Node 22.15 the hooks run in a thread of their own, which loads this file again.
"use strict";

const { existsSync, readFileSync } = require("node:fs");
const Module = /** @type {any} */ (require("node:module"));
const { basename } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { hasModuleSyntax, isEsModule } = require("./syntax.cjs");

/**
 * @typedef {object} Settings
 * @property {Record<string, string>} [standIns] The URL to import for a name. Only that file gets the real module.
 * @property {string} [detectsBelow] The URL of a folder where a .js file's syntax says whether it is an ES module.
 */

const libraries = (process.env.NODE_PATH ?? "").split(":").filter(Boolean);
const hasLibraries = libraries.length > 0;
const missingModuleAdvice =
  `only Node's own modules${hasLibraries ? ", the suite's libraries" : ""} and your files are available`;

/** @type {Settings | undefined} */
let settings;

/** @param {string} name */
function namesPackage(name) {
  return !/^([./#]|\w+:)/.test(name) && !Module.isBuiltin(name);
}

/**
 * What to ask Node's resolver in place of `name` and `parentURL`.
 * @param {string} name
 * @param {string} [parentURL]
 * @returns {[string, string | undefined]}
 */
function redirect(name, parentURL) {
  const standIn = settings?.standIns?.[name];
  if (standIn && standIn !== parentURL) return [standIn, parentURL];
  if (!hasLibraries || !namesPackage(name) || !parentURL?.startsWith("file:")) return [name, parentURL];
  const packageName = name.split("/", name.startsWith("@") ? 2 : 1).join("/");
  const requireThere = Module.createRequire(parentURL);
  // The folders above the importer come first, so that a library gets its own version of another.
  const folder = requireThere.resolve.paths(name).find((/** @type {string} */ path) => holds(path, packageName));
  if (!libraries.includes(folder)) return [name, parentURL];
  if (basename(folder) === "node_modules") return [name, pathToFileURL(folder).href];
  return [pathToFileURL(requireThere.resolve(name)).href, parentURL];
}

/** @param {string} folder @param {string} name */
function holds(folder, name) {
  return ["", ".js"].some((ending) => existsSync(`${folder}/${name}${ending}`));
}

/** @param {Settings} given */
function initialize(given) {
  settings = given;
}

/** @type {(name: string, context: any, next: Function) => any} */
function resolveImport(name, context, next) {
  if (![...context.conditions].includes("import")) return next(name, context);
  const [wanted, parentURL] = redirect(name, context.parentURL);
  return next(wanted, { ...context, parentURL });
}

/** @type {(name: string, context: any, next: Function) => Promise<any>} */
async function resolve(name, context, next) {
  const found = await resolveImport(name, context, next);
  const folder = settings?.detectsBelow;
  if (!folder || !found.url.startsWith(folder) || !found.url.endsWith(".js")) return found;
  const path = fileURLToPath(found.url);
  const text = readFileSync(path, "utf8");
  return hasModuleSyntax(text) || isEsModule(path, text) ? { ...found, format: "module" } : found;
}

/**
 * Only the first call counts.
 * @param {Settings} wanted
 */
function hookImports(wanted) {
  if (settings) return;
  initialize(wanted);
  // A Node that has these hooks goes by a file's syntax itself.
  if (Module.registerHooks) Module.registerHooks({ resolve: resolveImport });
  else Module.register?.(pathToFileURL(__filename), { data: wanted });
}

module.exports = { hasLibraries, hookImports, initialize, missingModuleAdvice, namesPackage, resolve };
