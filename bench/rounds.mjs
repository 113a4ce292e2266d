const MAX_ROUND_COUNT = 500;

/** For each item, the milliseconds of `work` in each round. Rounds go on until `roundCount` and `minMs` are reached. */
export async function timeRounds(items, { roundCount, minMs = 0 }, work) {
  const deadline = performance.now() + minMs;
  const times = items.map(() => []);
  for (let round = 0; round < roundCount || (round < MAX_ROUND_COUNT && performance.now() < deadline); round++) {
    for (const [index, item] of items.entries()) {
      const startTime = performance.now();
      await work(item, index);
      times[index].push(performance.now() - startTime);
    }
  }
  return times;
}
