// A solution's errors in its author's terms. It may have patched any built-in by then.
"use strict";

const { SourceMap } = require("node:module");
const { inspect, types } = require("node:util");
const vm = require("node:vm");
const { missingModuleAdvice } = require("./imports.cjs");
const { entry, fileName, folder, source, sourceMaps } = require("./source.cjs");
const { namesModuleSyntax } = require("./syntax.cjs");
const { uncurry } = require("./wire.cjs");

const MAX_FRAMES = 5;

const split = uncurry(String.prototype.split);
const includes = uncurry(String.prototype.includes);
const slice = uncurry(String.prototype.slice);
const search = uncurry(RegExp.prototype.exec);
const { parse } = JSON;
const unescapeUrl = decodeURIComponent;

/**
 * As "a.ts:3". Empty for code that the author did not write.
 * @param {string} path Within the folder.
 * @param {number} line
 * @param {number} column
 */
function placeOf(path, line, column) {
  if (line < 1 || (path === entry && line > split(source, "\n").length)) return "";
  for (let index = 0; index < sourceMaps.length; index += 2) {
    if (sourceMaps[index] !== path) continue;
    /** @type {{originalLine?: number}} */
    const { originalLine } = new SourceMap(parse(sourceMaps[index + 1])).findEntry(line - 1, column - 1);
    const original = path === entry ? fileName : slice(path, 0, -".cjs".length);
    return originalLine === undefined ? "" : `${original}:${originalLine + 1}`;
  }
  return `${path === entry ? fileName : path}:${line}`;
}

/** @param {string} frame */
function placeOfFrame(frame) {
  const match = search(/^(.*):(\d+):(\d+)\)?$/, split(frame, `${folder}/`)[1] ?? "");
  if (match === null) return "";
  return placeOf(includes(frame, `file://${folder}/`) ? unescapeUrl(match[1]) : match[1], +match[2], +match[3]);
}

/** @param {unknown} error From compiling the entry under the name `fileName`. */
function explainSyntax(error) {
  const report = `${/** @type {Error} */ (error).stack}`.split("\n    at ")[0].replace("\n\n", "\n");
  if (sourceMaps.length === 0) return report;
  const [place, , marks = ""] = report.split("\n");
  return `${placeOf(entry, +place.slice(fileName.length + 1), marks.indexOf("^") + 1) || fileName}: ${error}`;
}

/** Why the source is no ES module, if it is not. */
function explainModuleSyntax() {
  const compile = () => new vm.SourceTextModule(source, { identifier: fileName });
  try {
    // Node adds the line to the error only as that leaves a script.
    vm.runInNewContext("compile()", { compile });
    return undefined;
  } catch (error) {
    return explainSyntax(error);
  }
}

/**
 * Why the source does not compile. Undefined if it does.
 * @param {boolean} isModule
 * @param {string[]} reserved Names that a script may not declare.
 */
function explainFault(isModule, reserved) {
  if (isModule) return explainModuleSyntax();
  try {
    vm.compileFunction(source, reserved, { filename: fileName });
    return undefined;
  } catch (error) {
    const isMeantAsModule = namesModuleSyntax(error) && !/\.cjs$/i.test(entry);
    return (isMeantAsModule && explainModuleSyntax()) || explainSyntax(error);
  }
}

/** @param {Error} error */
function explainCause(error) {
  const message = `${error.message}`;
  const { code } = /** @type {NodeJS.ErrnoException} */ (error);
  if (code === "MODULE_NOT_FOUND" || code === "ERR_MODULE_NOT_FOUND") {
    const cause = split(split(message, "\n")[0], " imported from ")[0];
    return `${cause}: ${missingModuleAdvice}`;
  }
  return message;
}

/** @param {unknown} error */
function explainError(error) {
  if (!types.isNativeError(error)) return `it threw ${inspect(error)}`;
  let text = `${error.name}: ${explainCause(error)}`;
  const frames = split(`${error.stack}`, "\n    at ");
  for (let index = 1, shown = 0; index < frames.length && shown < MAX_FRAMES; index++) {
    const place = frames[index] === frames[index - 1] ? "" : placeOfFrame(frames[index]);
    if (!place) continue;
    text += `\n  at ${place}`;
    shown++;
  }
  return text;
}

/** @param {string} explanation */
function replyKindOf(explanation) {
  return includes(explanation, "RangeError: Array buffer allocation failed") ? "M" : "E";
}

module.exports = { explainError, explainFault, replyKindOf };
