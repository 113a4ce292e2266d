import { expect, test, vi } from 'vitest';
import { ConversionCache } from '../../src/interfaces/mcp/conversion-cache.ts';

const FILE = 'examples/report.pdf';
const OUTPUT = { body: Buffer.from('text'), summary: { pageCount: 1, warnings: [] } };

const readText = (cache, options = {}, signal = new AbortController().signal) =>
  cache.getText(FILE, 'text', options, { signal, onProgress() {} });

test('a shared conversion continues when one of its callers cancels', async () => {
  const conversion = Promise.withResolvers();
  const run = vi.fn(() => conversion.promise);
  const cache = new ConversionCache({ run });
  const [first, second] = [new AbortController(), new AbortController()];
  const isWaiting = vi.spyOn(second.signal, 'addEventListener');
  const [cancelled, kept] = [readText(cache, {}, first.signal), readText(cache, {}, second.signal)];
  await vi.waitUntil(() => isWaiting.mock.calls.length > 0);
  first.abort();
  await expect(cancelled).rejects.toMatchObject({ code: 'ABORTED' });
  expect(run.mock.calls.map(([, signal]) => signal.aborted)).toEqual([false]);
  conversion.resolve(OUTPUT);
  expect((await kept).value).toBe('text');
});

test('a failure is not cached, and an output is not shared without its password', async () => {
  const run = vi.fn().mockRejectedValueOnce(new Error('failed')).mockResolvedValue(OUTPUT);
  const cache = new ConversionCache({ run });
  await expect(readText(cache, { password: 'a' })).rejects.toThrow('failed');
  for (const options of [{ password: 'a' }, { password: 'a' }, {}]) await readText(cache, options);
  expect(run.mock.calls.map(([task]) => task.options.password)).toEqual(['a', 'a', undefined]);
});

test('the least recently used output is evicted', async () => {
  const run = vi.fn().mockResolvedValue(OUTPUT);
  const cache = new ConversionCache({ run }, 2 * OUTPUT.body.length);
  for (const pages of '121312') await readText(cache, { pages });
  expect(run.mock.calls.map(([task]) => task.options.pages).join('')).toBe('1232');
});
