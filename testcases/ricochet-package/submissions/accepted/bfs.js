const [rows, columns, ...board] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
const cells = board.join("");
const width = Number(columns);

/** @type {(y: number, x: number) => boolean} */
const isFree = (y, x) => y >= 0 && y < Number(rows) && x >= 0 && x < width && cells[y * width + x] !== "D";

const moves = new Map([[cells.indexOf("R"), 0]]);
for (const [from, count] of moves) {
  for (const [dy, dx] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    let [y, x] = [Math.floor(from / width), from % width];
    while (isFree(y + dy, x + dx)) [y, x] = [y + dy, x + dx];
    if (!moves.has(y * width + x)) moves.set(y * width + x, count + 1);
  }
}
console.log(moves.get(cells.indexOf("G")) ?? -1);
