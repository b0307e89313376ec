// The files of a suite of unit tests, and whose they are. They lie in the folder where the runner starts.
"use strict";

const { readArtifact } = require("./wire.cjs");

const [testPaths, provided] = /** @type {[string[], string[]]} */ (readArtifact());
const root = process.cwd();
const unescapeUrl = decodeURIComponent;

/**
 * A file that the suite names counts whatever it is called, unless it holds settings or is no script.
 * @param {(file: string) => boolean} isNamedLikeTest Asked about the files in a folder.
 */
function testFiles(isNamedLikeTest) {
  const scripts = provided.filter((file) => /(?<!\.config|\.babelrc|\.d)\.[cm]?[jt]sx?$/.test(file));
  const filesOf = (/** @type {string} */ path) =>
    scripts.filter((file) => file === path || (file.startsWith(`${path}/`) && isNamedLikeTest(file)));
  return [...new Set(testPaths.flatMap(filesOf))];
}

/**
 * The lines of the tests and of the student's files that an error's stack names, the innermost first.
 * @param {any} error
 * @returns {{file: string, line: number}[]}
 */
function placesOf(error) {
  return `${error?.stack}`.split("\n").flatMap((frame) => {
    const match = /^(.*?):(\d+)(:\d+\)?)?$/.exec(frame.split(`${root}/`)[1] ?? "");
    return match ? [{ file: frame.includes("file://") ? unescapeUrl(match[1]) : match[1], line: +match[2] }] : [];
  });
}

/**
 * A student's file may declare tests and hooks of its own as it loads.
 * @param {unknown} error One that was made during the declaration.
 */
function isDeclaredByStudent(error) {
  const [place] = placesOf(error);
  return place !== undefined && !provided.includes(place.file);
}

module.exports = { isDeclaredByStudent, placesOf, provided, root, testFiles };
