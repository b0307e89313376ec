const [left, right] = require("node:fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(left + right);
