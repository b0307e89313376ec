// What kind of JavaScript a text is.
"use strict";

const vm = require("node:vm");

const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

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

/** @param {unknown} error From compiling a script. */
function namesModuleSyntax(error) {
  return /module|'export'/.test(`${error}`);
}

/**
 * Also if it does not compile as an ES module either.
 * @param {string} text
 */
function hasModuleSyntax(text) {
  try {
    vm.compileFunction(text, COMMONJS_NAMES);
    return false;
  } catch (error) {
    return namesModuleSyntax(error);
  }
}

module.exports = { COMMONJS_NAMES, compiles, hasModuleSyntax, isEsModule, namesModuleSyntax };
