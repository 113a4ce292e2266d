// The limits on slow transfers, which are too large or too long to reach through `serve`.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Intake } from '../../src/interfaces/server/intake.ts';
import { Outbox } from '../../src/interfaces/server/outbox.ts';
import { until } from '../support/workloads.ts';

const MEGABYTE = 2 ** 20;

async function listen(handleRequest) {
  const server = createServer(handleRequest).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return () => request(`http://127.0.0.1:${server.address().port}`, { method: 'POST' }).on('error', () => {});
}

test('above its limit, the outbox pauses a producer, and drops a stalled client only if another is waiting', async () => {
  const intake = new Intake(1, 1, MEGABYTE);
  const outbox = new Outbox({ maxBytes: MEGABYTE, stallTimeoutMs: 1000, isContended: () => intake.load.requests > 1 });
  let producedCount = 0;
  function* produceChunks() {
    for (let i = 0; i < 64; i++, producedCount++) yield new Uint8Array(MEGABYTE);
  }
  const createRequest = await listen((incoming, outgoing) =>
    intake.admit(incoming, outgoing, (_, closed) => outbox.send(produceChunks(), outgoing, closed)),
  );
  const [stalled] = await once(createRequest().end(), 'response');
  await sleep(1300);
  expect(producedCount).toBeLessThan(64);
  expect(intake.load.requests).toBe(1);

  const [reading] = await once(createRequest().end(), 'response');
  expect((await buffer(reading)).length).toBe(64 * MEGABYTE);
  await expect(buffer(stalled)).rejects.toThrow('aborted');
});

test.each([
  [1, 'ABORTED'],
  [40_000, 'complete'],
])('an upload of %i bytes every 20 seconds is %s', async (byteCount, expected) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const intake = new Intake(1, 0, MEGABYTE);
  const { promise: outcome, resolve } = Promise.withResolvers();
  let receivedBytes = 0;
  const createRequest = await listen((incoming, outgoing) => {
    intake.admit(incoming, outgoing, async () => resolve('complete')).catch((error) => resolve(error.code));
    incoming.on('data', (chunk) => {
      receivedBytes += chunk.length;
    });
  });
  const upload = createRequest();
  for (const count of [1, 2]) {
    upload.write(new Uint8Array(byteCount));
    await until(() => receivedBytes === count * byteCount);
    vi.advanceTimersByTime(20_000);
  }
  upload.end();
  expect(await outcome).toBe(expected);
});
