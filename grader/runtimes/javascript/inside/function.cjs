// Finds the suite's function or class among what a solution declares and exports. The solution has
// run by then, and may have patched any built-in.
"use strict";

const { compileFunction } = require("node:vm");
const { entrySignature, methods, nodeClasses } = require("./interface.cjs");
const { libraryGlobals } = require("./libraries.cjs");
const { nodeGlobals } = require("./context.cjs");
const { source } = require("./source.cjs");
const { compiles } = require("./syntax.cjs");
const { uncurry } = require("./wire.cjs");

/** @typedef {{method: Function, self: unknown}} Target */

const MAX_NAMES = 200;

const { name: functionName, parameters: parameterTypes } = entrySignature;
const { GRADER_SIGNATURE: signature } = process.env;

const { ownKeys, getOwnPropertyDescriptor } = Reflect;
const sourceOf = uncurry(Function.prototype.toString);
const replaceAll = uncurry(String.prototype.replaceAll);

/**
 * An expression for the functions and classes that the source declares. The engine lists no scope,
 * so this asks it about each word that may name one.
 * @param {(text: string) => unknown} compile As the source is compiled.
 */
function declaredObject(compile) {
  const declarations = Array.from(source.matchAll(/\b(function|class|const|let|var)\s+([A-Za-z_$][\w$]*)/g));
  // Their order decides which is judged. An at sign is at fault in code, but not in a comment or a string.
  const classes = declarations.filter((match) => match[1] === "class").slice(0, MAX_NAMES)
    .filter(({ index }) => !compiles(() => compile(`${source.slice(0, index)}@${source.slice(index)}`)));
  const nodeNames = nodeClasses.flatMap(({ names }) => names);
  const wanted = [functionName, "Solution", ...nodeNames, ...(methods ?? []).map(({ name }) => name)];
  const words = new Set([...wanted, ...[...classes, ...declarations].map((match) => match[2])]);
  const provided = [...nodeGlobals, "require", ...nodeNames, ...libraryGlobals];
  const names = [...words].slice(0, MAX_NAMES)
    .filter((name) => compiles(() => compileFunction(`"use strict"; async () => { let ${name}; }`)))
    // Unless the source declares it, asking would reach for the one that is provided.
    .filter((name) => !provided.includes(name) || !compiles(() => compile(`${source}\nlet ${name}`)));
  const members = names.map((name) => `["${name}"]: typeof ${name} === "function" && ${name}`);
  return `{ __proto__: null, ${members.join(", ")} }`;
}

/** @param {any} value */
function isClass(value) {
  return typeof value === "function" && getOwnPropertyDescriptor(value, "prototype")?.writable === false;
}

/** @param {unknown} value */
function isPlainFunction(value) {
  return typeof value === "function" && !isClass(value);
}

/**
 * A reserved word is at fault in place of a variable, but not in a comment, a string or a longer name.
 * @param {Function} outer
 */
function usesSolutionClass(outer) {
  /** @param {string} text */
  const isExpression = (text) => compiles(() => compileFunction(`(${text})`));
  return isExpression(sourceOf(outer)) && !isExpression(replaceAll(sourceOf(outer), "Solution", "enum"));
}

/** @param {any} self @returns {Target | undefined} */
function boundTo(self) {
  return isPlainFunction(self?.[functionName]) ? { method: self[functionName], self } : undefined;
}

/** @param {any} holder An object or a class. */
function methodOf(holder) {
  const hasMethod = typeof holder === "function" && holder.prototype?.[functionName] !== undefined;
  return boundTo(holder) ?? (hasMethod ? boundTo(new holder()) : undefined);
}

/**
 * A method that is a field of a class exists only on its instances.
 * @param {any} holder
 */
function fieldOf(holder) {
  try {
    return isClass(holder) ? boundTo(new holder()) : undefined;
  } catch {
    return undefined; // It needs arguments, and so is some other class.
  }
}

/**
 * @param {Record<string, any>} declared
 * @param {any} exported
 * @returns {Target | undefined}
 */
function findFunction(declared, exported) {
  const { [functionName]: topLevel, Solution } = declared;
  if (isPlainFunction(topLevel)) {
    // One that makes no use of the class Solution is a helper of its method.
    const own = Solution && !usesSolutionClass(topLevel) && (methodOf(Solution) ?? fieldOf(Solution));
    return own && own.method.length <= parameterTypes.length ? own : { method: topLevel, self: undefined };
  }
  // A default export that was compiled to CommonJS.
  const main = exported?.default ?? exported;
  let found = methodOf(exported) ?? methodOf(main) ?? methodOf(Solution);
  if (isClass(Solution)) found ??= boundTo(new Solution());
  for (const name in declared) found ??= methodOf(declared[name]);
  if (isPlainFunction(main)) found ??= { method: main, self: undefined };
  found ??= fieldOf(main);
  for (const name in declared) found ??= fieldOf(declared[name]);
  return found;
}

/**
 * @param {Record<string, any>} declared
 * @param {any} exported
 * @returns {Target | undefined}
 */
function findClass(declared, exported) {
  const candidates = [declared[functionName], exported?.[functionName], exported?.default, exported];
  for (let index = 0; index < candidates.length; index++) {
    const method = candidates[index];
    if (typeof method === "function" && method.prototype) return { method, self: undefined };
  }
  // LeetCode's templates for codecs have plain functions here, where other languages have a class.
  if (!methods?.length || parameterTypes.length > 0) return undefined;
  for (let index = 0; index < methods.length; index++) if (!declared[methods[index].name]) return undefined;
  return { method: function () { return declared; }, self: undefined };
}

/** @param {Record<string, any>} declared */
function explainMissing(declared) {
  let found = "";
  for (const name in declared) {
    if (!declared[name]) continue;
    const members = isClass(declared[name]) ? ` { ${ownKeys(declared[name].prototype)} }` : "";
    found += `${found && "\n        "}${name}${members}`;
  }
  const kind = methods ? "class" : "function";
  return `no ${kind} fits the suite\nwanted: ${signature}\nfound:  ${found || `no ${kind} at all`}`;
}

module.exports = { declaredObject, explainMissing, findTarget: methods ? findClass : findFunction };
