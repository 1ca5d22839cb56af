// Extends a path by every trip that is safe and new.
require('readline').createInterface({input: process.stdin}).once('line', (line) => {
  const [foxes, hens, seats] = line.split(' ').map(Number);
  function visit(before, f, h, boat) {
    if (f < 0 || h < 0 || f > foxes || h > hens || (h > 0 && f > h) || (h < hens && foxes - f > hens - h)) return;
    const state = JSON.stringify([f, h, boat]);
    if (before.includes(state)) return;
    const path = [...before, state];
    if (f + h + boat === 0) return console.log(`[${path}]`);
    const sign = boat ? -1 : 1;
    for (let df = 0; df <= seats; df++) {
      for (let dh = df ? 0 : 1; df + dh <= seats; dh++) visit(path, f + sign * df, h + sign * dh, 1 - boat);
    }
  }
  visit([], foxes, hens, 1);
  console.log('END');
});
