// Iterative deepening on Manhattan distances.
function answer([side], start, goal) {
  const row = (cell) => Math.floor(cell / side);
  const apart = (a, b) => Math.abs(row(a) - row(b)) + Math.abs((a % side) - (b % side));
  const parity = (board) => board.reduce((sum, tile, i) => sum + board.slice(i).filter((t) => t && t < tile).length,
    side % 2 ? 0 : row(board.indexOf(0))) % 2;
  function search(board, cameFrom, movesLeft) {
    const estimate = board.reduce((sum, tile, at) => sum + (tile && apart(at, goal.indexOf(tile))), 0);
    if (estimate === 0) return '';
    if (estimate > movesLeft) return null;
    const blank = board.indexOf(0);
    for (const [letter, to] of Object.entries({U: blank - side, D: blank + side, L: blank - 1, R: blank + 1})) {
      if (!(to in board) || to === cameFrom || apart(blank, to) !== 1) continue;
      const rest = search(board.map((tile, at) => (at === to ? 0 : tile || board[to])), blank, movesLeft - 1);
      if (rest !== null) return letter + rest;
    }
    return null;
  }
  if (parity(start) !== parity(goal)) return 'UNSOLVABLE';
  for (let most = 0; ; most++) {
    const moves = search(start, -1, most);
    if (moves !== null) return `MOVES ${moves}`;
  }
}

const lines = [];
require('readline').createInterface({input: process.stdin}).on('line', (line) => {
  if (lines.push(line.split(' ').map(Number)) === 4) console.log(answer(...lines.splice(1)));
});
