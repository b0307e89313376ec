// The solution's text, and its errors in the author's terms.
"use strict";

const { readFileSync } = require("node:fs");
const { inspect, types } = require("node:util");
const vm = require("node:vm");
const { decode, uncurry } = require("./wire.cjs");

const ARTIFACT_FD = 5;
const { GRADER_FILE: fileName = "" } = process.env;
const [entryText, companions] = /** @type {[string, string[]]} */ (decode(readFileSync(ARTIFACT_FD), () => []));
// This keeps every line where it is.
const source = entryText.replace(/^#!/, "//");

const split = uncurry(String.prototype.split);
const includes = uncurry(String.prototype.includes);

/** @param {unknown} error */
function explainSyntax(error) {
  return `${/** @type {Error} */ (error).stack}`.split("\n    at ")[0].replace("\n\n", "\n");
}

/** @param {string} text */
function withoutExports(text) {
  return text.replace(/^export (default )?(?=function \w|class \w|const|let|var)/gm, "");
}

/** Why the source is no ES module, if it is not. */
function explainModuleSyntax() {
  let summary = "";
  try {
    new vm.SourceTextModule(source);
    return undefined;
  } catch (error) {
    summary = `${error}`;
  }
  // Node names no line in a module, but does where the same fault stands in a script.
  const body = withoutExports(source).replace(/^import\b[^"'(.]*["'].*/gm, (words) => words.replace(/.+/g, ""));
  try {
    new vm.Script(`"use strict"; (async () => {\n${body}\n})`, { filename: fileName, lineOffset: -1 });
  } catch (error) {
    if (`${error}` === summary) return explainSyntax(error);
  }
  return `${fileName}: ${summary}`;
}

/**
 * For a source that does not compile as a script.
 * @param {unknown} error
 */
function explainEitherSyntax(error) {
  const isMeantAsModule = /module|'export'/.test(`${error}`) && !/\.cjs$/i.test(fileName);
  return (isMeantAsModule && explainModuleSyntax()) || explainSyntax(error);
}

/** @param {unknown} error */
function explainError(error) {
  if (!types.isNativeError(error)) return `it threw ${inspect(error)}`;
  let text = `${error.name}: ${error.message}`;
  const frames = split(`${error.stack}`, "\n    at ");
  const lastLine = split(source, "\n").length;
  for (let index = 1, shown = 0; index < frames.length && shown < 5; index++) {
    const place = split(frames[index], `${fileName}:`);
    const line = place.length === 2 ? +split(place[1], ":")[0] : 0;
    if (line < 1 || line > lastLine || frames[index] === frames[index - 1]) continue;
    text += `\n  at ${fileName}:${line}`;
    shown++;
  }
  return text;
}

/** @param {string} explanation */
function replyKindOf(explanation) {
  return includes(explanation, "RangeError: Array buffer allocation failed") ? "M" : "E";
}

module.exports = {
  companions, explainEitherSyntax, explainError, explainModuleSyntax, fileName, replyKindOf, source, withoutExports,
};
