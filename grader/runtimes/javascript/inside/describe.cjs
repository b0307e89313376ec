// Says which Node this is, and what it was started with. See toolchain/tools/installed_tools.hpp.
"use strict";

if (process.versions.bun || process.versions.deno) throw new Error("it only imitates Node");
if (require.main !== module) throw new Error("it starts a script of its own");
const facts = [
  ...process.execArgv.map((word) => `argument=${word}`),
  ...Object.entries(process.env).map(([name, value]) => `variable=${name}=${value}`),
];
process.stdout.write(`${process.execPath}\nnode ${process.version}\n${facts.map((fact) => `${fact}\0`).join("")}`);
