"use strict";
const fs = require("fs");

const buffer = Buffer.alloc(64);

/** @returns {string} the judge's next line; it sends one at a time */
function listen() {
  return buffer.toString("utf8", 0, fs.readSync(0, buffer)).trim();
}

/**
 * @param {string} command
 * @returns {string} the judge's reply
 */
function ask(command) {
  fs.writeSync(1, command + "\n");
  return listen();
}

/**
 * @param {string} direction "N", "E", "S" or "W"
 * @returns {boolean} false if there is a wall
 */
function move(direction) {
  return ask("MOVE " + direction) === "OK";
}

/** @returns {boolean} */
function sniff() {
  return ask("SNIFF") === "YES";
}

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {boolean} true with the mouse on the cheese, or false if there is none to reach
 */
function findCheese(rows, cols) {
  console.error(`The maze is at most ${rows} by ${cols}.`);
  // Your search goes here. This mouse only sniffs where it starts.
  return sniff();
}

const [rows, cols] = listen().split(" ").map(Number);
fs.writeSync(1, findCheese(rows, cols) ? "FOUND\n" : "NONE\n");
