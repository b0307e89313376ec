// The solution's text, and its errors in the author's terms.
"use strict";

const { readFileSync } = require("node:fs");
const { inspect, types } = require("node:util");
const { decode, uncurry } = require("./wire.cjs");

const ARTIFACT_FD = 5;
const { GRADER_FILE: fileName = "" } = process.env;
const [entryText, companions] = /** @type {[string, string[]]} */ (decode(readFileSync(ARTIFACT_FD), () => []));
// Both keep every line where it is.
const source = entryText
  .replace(/^#!/, "//")
  .replace(/^export (default )?(?=function \w|class \w|const|let|var)/gm, "");

const split = uncurry(String.prototype.split);
const includes = uncurry(String.prototype.includes);

/** @param {unknown} error */
function explainSyntax(error) {
  return `${/** @type {Error} */ (error).stack}`.split("\n    at ")[0].replace("\n\n", "\n");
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

module.exports = { companions, explainError, explainSyntax, fileName, replyKindOf, source };
