// The solution's text and place, and what kind of file it is.
"use strict";

const { readFileSync, writeSync } = require("node:fs");
const vm = require("node:vm");
const { decode } = require("./wire.cjs");

const ARTIFACT_FD = 5;
const NOTES_FD = 7;
const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

// A function in a single file is not on the disk, and its folder is only a name.
const { GRADER_FILE: fileName = "", GRADER_FOLDER: folder = "/submission" } = process.env;
// A source map follows the path of each file that a compiler wrote.
const [entryText, entry, sourceMaps] = /** @type {[string, string, string[]]} */ (
  decode(readFileSync(ARTIFACT_FD), () => []));
const entryPath = `${folder}/${entry}`;
// This keeps every line where it is.
const source = entryText.replace(/^#!/, "//");

/** From here until the runner is ready, its death is the solution's fault. */
function noteReading() {
  writeSync(NOTES_FD, "L\0");
}

/** @param {() => unknown} compile */
function compiles(compile) {
  try {
    compile();
    return true;
  } catch {
    return false;
  }
}

/**
 * As Node decides for a file outside any package.
 * @param {string} path
 * @param {string} text
 * @param {string[]} reserved Names that a script may not declare.
 */
function isEsModule(path, text, reserved = COMMONJS_NAMES) {
  if (/\.[cm]js$/i.test(path)) return /\.mjs$/i.test(path);
  return !compiles(() => vm.compileFunction(text, reserved)) && compiles(() => new vm.SourceTextModule(text));
}

module.exports = {
  COMMONJS_NAMES, compiles, entry, entryPath, fileName, folder, isEsModule, noteReading, source, sourceMaps,
};
