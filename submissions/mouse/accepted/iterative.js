// Depth-first search without recursion, driven by readline's events. It ends when the judge closes its stdin.
const { writeSync } = require("fs");

function* mouse() {
  const steps = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] };
  const visited = new Set(["0,0"]);
  const stack = [{ row: 0, col: 0, untried: [..."NESW"] }];
  if ((yield "SNIFF") === "YES") return "FOUND";
  while (stack.length > 0) {
    const top = stack[stack.length - 1];
    const way = top.untried.pop();
    if (way === undefined) {
      stack.pop();
      if (top.back) yield "MOVE " + top.back;
      continue;
    }
    const row = top.row + steps[way][0];
    const col = top.col + steps[way][1];
    if (visited.has(`${row},${col}`) || (yield "MOVE " + way) === "WALL") continue;
    visited.add(`${row},${col}`);
    stack.push({ row, col, untried: [..."NESW"], back: "SWNE"["NESW".indexOf(way)] });
    if ((yield "SNIFF") === "YES") return "FOUND";
  }
  return "NONE";
}

const search = mouse();
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  writeSync(1, search.next(line).value + "\n");
});
