// The solution's text and place.
"use strict";

const { readArtifact } = require("./wire.cjs");

// A function in a single file is not on the disk, and its folder is only a name.
const { GRADER_FILE: fileName = "", GRADER_FOLDER: folder = "/submission" } = process.env;
// A source map follows the path of each file that a compiler wrote.
const [entryText, entry, sourceMaps] = /** @type {[string, string, string[]]} */ (readArtifact());
const entryPath = `${folder}/${entry}`;
// This keeps every line where it is.
const source = entryText.replace(/^#!/, "//");

module.exports = { entry, entryPath, fileName, folder, source, sourceMaps };
