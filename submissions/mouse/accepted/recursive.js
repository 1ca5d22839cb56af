// Recursive depth-first search with blocking reads.
const { readSync, writeSync } = require("fs");

const bytes = Buffer.alloc(32);
const reply = () => bytes.latin1Slice(0, readSync(0, bytes)).trim();
const ask = (command) => (writeSync(1, `${command}\n`), reply());
const ways = [["N", "S", -10007], ["E", "W", 1], ["S", "N", 10007], ["W", "E", -1]];
const seen = new Set();

function search(cell) {
  seen.add(cell);
  if (ask("SNIFF") === "YES") return true;
  for (const [there, back, step] of ways) {
    if (seen.has(cell + step) || ask(`MOVE ${there}`) !== "OK") continue;
    if (search(cell + step)) return true;
    ask(`MOVE ${back}`);
  }
  return false;
}

reply();
console.log(search(0) ? "FOUND" : "NONE");
