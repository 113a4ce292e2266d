import { afterEach, expect, test, vi } from 'vitest';
import * as cores from '#platform/cores';
import { distributePages } from '../../src/api/workers/distribute.ts';
import { WorkerPool } from '../../src/api/workers/worker-pool.ts';

afterEach(() => vi.restoreAllMocks());

test.each([
  { name: 'a slow first page', task: 'analysis', coreCount: 4, firstMs: 5000, pageMs: 5, expected: [] },
  { name: 'slow pages', task: 'analysis', coreCount: 4, pageMs: 30, expected: [3] },
  { name: 'slow pages on two cores', task: 'analysis', coreCount: 2, pageMs: 30, expected: [] },
  { name: 'very slow pages on two cores', task: 'analysis', coreCount: 2, pageMs: 300, expected: [1] },
  { name: 'rendering on two cores', task: 'render', coreCount: 2, pageMs: 30, expected: [1] },
  { name: 'rendering on one core', task: 'render', coreCount: 1, pageMs: 300, expected: [] },
  { name: 'plain text', task: 'text', coreCount: 4, pageMs: 300, expected: [] },
])('$name: requests $expected worker threads', async ({ task, coreCount, pageMs, firstMs = pageMs, expected }) => {
  let time = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => time);
  vi.spyOn(cores, 'getCoreCount').mockReturnValue(coreCount);
  const start = vi.spyOn(WorkerPool, 'start').mockReturnValue(undefined);
  const numbers = Array.from({ length: 100 }, (_, index) => index + 1);
  const run = async (number) => {
    time += number === 1 ? firstMs : pageMs;
    return number;
  };
  expect(await Array.fromAsync(distributePages({ task, numbers, threads: 8, engines: {}, run }))).toEqual(numbers);
  expect(start.mock.calls.map(([, , workerCount]) => workerCount)).toEqual(expected);
});
