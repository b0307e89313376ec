import { readFileSync } from "node:fs";

const [left, right]: number[] = readFileSync(0, "utf8").split(" ").map(Number);
console.log(left + right);
