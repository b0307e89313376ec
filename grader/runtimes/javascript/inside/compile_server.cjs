// Keeps the TypeScript compiler loaded: node compile_server.cjs SCRIPT LIBRARY, as in the definition.
// A request holds the entry's text, its path with the other files' paths and texts, and the flags.
"use strict";

const { join } = require("node:path");
const { decode, readRequest, sendReply } = require("./wire.cjs");

const [script, library] = process.argv.slice(2);
const { CompileError, compile } = require(script);
const ts = require(join(library, "typescript.js"));

sendReply("R", "", true);
for (;;) {
  const [text, [entry, ...others], flags] = /** @type {[string, string[], string[]]} */ (
    decode(readRequest(), () => []));
  const files = new Map([[entry, text]]);
  for (let index = 0; index < others.length; index += 2) files.set(others[index], others[index + 1]);
  try {
    /** @type {{path: string, text: string, map: string}[]} */
    const outputs = compile(ts, entry, files.get.bind(files), flags);
    sendReply("A", outputs.map((output) => [output.path, output.text, output.map]), true);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    sendReply("U", /** @type {Error} */ (error).message, true);
  }
}
