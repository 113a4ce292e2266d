import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { batch } from '../../dist/batch.js';
import { queueRunner } from '../../dist/queue.js';
import {
  addEndlessPage,
  createDirectoryWith,
  numberedFiles,
  outputsIn,
  pdfSaying,
  start,
  startCli,
  until,
} from '../../test/support/workloads.ts';
import { freePort } from '../support/programs.ts';

async function startRedis(givenPort?: number) {
  const port = givenPort ?? (await freePort());
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', createDirectoryWith()];
  const server = start('redis-server', args);
  await until(() => server.stdout.includes('Ready to accept'));
  const url = `redis://127.0.0.1:${port}`;
  const redis = new Redis(url).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  const events = async (name) =>
    (await redis.xrange('bull:pdfquarry:events', '-', '+')).filter(([, fields]) => fields[1] === name);
  const startWorker = (...more) => startCli('worker', '--queue', url, '--threads', '1', '--lease', '2.01', ...more);
  return { url, port, server, redis, events, startWorker, count: (list) => redis.llen(`bull:pdfquarry:${list}`) };
}

const read = (...path: string[]) => readFileSync(join(...path), 'utf8').trim();

test('a worker is killed in the middle of a job, and nothing is lost or doubled', async () => {
  const { url, events, count, startWorker } = await startRedis();
  const testDirectory = createDirectoryWith({
    ...numberedFiles(40),
    '2-slow.pdf': addEndlessPage(),
    'bad.pdf': '<html>',
  });
  const out = createDirectoryWith();
  const doomed = startWorker('--limit', 'operators=Infinity');
  const run = startCli('batch', testDirectory, '--out', out, '--queue', url);
  // The endless file is the thirteenth, so the worker is inside it until it dies.
  await until(async () => (await events('active')).length === 13 && (await count('active')) === 1);
  doomed.child.kill('SIGKILL');
  writeFileSync(join(testDirectory, '2-slow.pdf'), pdfSaying('Mended.').bytes());
  const workers = [startWorker(), startWorker()];

  expect(await run.exit).toBe(1);
  expect(run.stderr).toMatch(/bad\.pdf: NOT_A_PDF.*\n.*41 converted, 0 up to date, 1 failed/);
  expect(outputsIn(out)).toHaveLength(42);
  expect(read(out, '2-slow.md')).toBe('Mended.');
  for (let i = 0; i < 40; i++) expect(read(out, `${i}.md`)).toBe(`Sheet ${i}.`);
  const completed = (await events('completed')).map(([, fields]) => fields[3]);
  expect([completed.length, new Set(completed).size, (await events('stalled')).length]).toEqual([42, 42, 1]);
  await until(() => workers.every(({ stderr }) => stderr.includes('waiting')));
  for (const { child } of workers) child.kill('SIGTERM');
  expect(await Promise.all(workers.map(({ exit }) => exit))).toEqual([0, 0]);
});

test('a killed batch takes up its jobs again, and those with old options do not win', async () => {
  const { url, redis, events, count, startWorker } = await startRedis();
  const [testDirectory, out] = [
    createDirectoryWith({ 'a.pdf': pdfSaying('One.', 'Two.'), 'b.pdf': pdfSaying('One.', 'Two.') }),
    createDirectoryWith(),
  ];
  for (const [name, pages] of [
    ['a.pdf', '1'],
    ['b.pdf', '2'],
  ]) {
    const before = await count('wait');
    const killed = startCli('batch', join(testDirectory, name), '--out', out, '--queue', url, '--pages', pages);
    await until(async () => (await count('wait')) > before);
    killed.child.kill('SIGKILL');
    await killed.exit;
  }
  await redis.config('RESETSTAT');
  const result = batch(testDirectory, { out, pages: '2', runner: await queueRunner({ url }) });
  // The batch has looked both jobs up before either finishes.
  await until(async () => /cmdstat_hgetall:calls=[2-9]/.test(await redis.info('commandstats')));
  startWorker();
  expect(await result).toMatchObject({ converted: 2 });
  expect([read(out, 'a.md'), read(out, 'b.md')]).toEqual(['Two.', 'Two.']);
  expect([(await events('completed')).length, await redis.zcard('bull:pdfquarry:completed')]).toEqual([3, 0]);
});

test('a file that cannot be written is tried again, and reported when the retries run out', async () => {
  const { url, events, startWorker } = await startRedis();
  const testDirectory = createDirectoryWith({ 'late/a.pdf': pdfSaying('Late.'), 'never/a.pdf': pdfSaying('Never.') });
  const out = createDirectoryWith({ late: 'in the way', never: 'in the way' });
  startWorker();
  const result = batch(testDirectory, { out, runner: await queueRunner({ url }) });
  await until(async () => (await events('delayed')).length >= 2);
  rmSync(join(out, 'late'));
  expect(await result).toMatchObject({
    converted: 1,
    failures: [{ input: join(testDirectory, 'never/a.pdf'), code: 'IO_ERROR' }],
  });
  expect(read(out, 'late/a.md')).toBe('Late.');
});

test('jobs that Redis loses in a restart are added again', async () => {
  const { url, port, server, count, startWorker } = await startRedis();
  const testDirectory = createDirectoryWith(numberedFiles(3));
  const result = batch(testDirectory, { out: testDirectory, runner: await queueRunner({ url }) });
  await until(async () => (await count('wait')) === 3);
  server.child.kill('SIGKILL');
  await server.exit;
  await startRedis(port);
  startWorker();
  expect(await result).toMatchObject({ converted: 3, failures: [] });
});

test('passwords stay off the queue, abort works without Redis, and no Redis is a quick error', async () => {
  const { url, server, count } = await startRedis();
  const testDirectory = createDirectoryWith(numberedFiles(1));
  const withPassword = batch(testDirectory, { out: testDirectory, password: 'x', runner: await queueRunner({ url }) });
  await expect(withPassword).rejects.toMatchObject({ code: 'BAD_OPTION' });

  const stop = new AbortController();
  const waiting = batch(testDirectory, { out: testDirectory, signal: stop.signal, runner: await queueRunner({ url }) });
  await until(async () => (await count('wait')) === 1);
  server.child.kill('SIGKILL');
  await server.exit;
  stop.abort();
  await expect(waiting).rejects.toMatchObject({ code: 'ABORTED' });

  const run = startCli('batch', testDirectory, '--out', testDirectory, '--queue', url.replace('//', '//:hunter2@'));
  expect([await run.exit, existsSync(join(testDirectory, '0.md'))]).toEqual([1, false]);
  expect(run.stderr).toMatch(
    /^pdfquarry: IO_ERROR: cannot reach Redis at 127\.0\.0\.1:\d+: connect ECONNREFUSED \S+\n$/,
  );
});

test('neither the output nor the failure of a job that finished after its batch died is trusted', async () => {
  const { url, events, count, startWorker } = await startRedis();
  const [directory, out] = [
    createDirectoryWith({ 'a.pdf': pdfSaying('One.'), 'b.pdf': pdfSaying('More than ten glyphs.') }),
    createDirectoryWith(),
  ];
  const killed = startCli('batch', directory, '--out', out, '--queue', url);
  await until(async () => (await count('wait')) === 2);
  killed.child.kill('SIGKILL');
  await killed.exit;
  const limited = startWorker('--limit', 'glyphs=10');
  await until(async () => (await events('completed')).length === 2);
  limited.child.kill('SIGTERM');
  await limited.exit;
  expect(outputsIn(out)).toEqual(['a.md']);
  rmSync(join(out, 'a.md'));
  startWorker();
  const result = await batch(directory, { out, force: true, runner: await queueRunner({ url }) });
  expect([result.converted, outputsIn(out)]).toEqual([2, ['a.md', 'b.md']]);
});

test('an out-of-memory reply is retried, and reported as IO_ERROR when the retries run out', async () => {
  const { url, redis, startWorker } = await startRedis();
  const [directory, out] = [createDirectoryWith(numberedFiles(1)), createDirectoryWith()];
  const runners = [await queueRunner({ url, retries: 0 }), await queueRunner({ url, retries: 4 })];
  await redis.config('SET', 'maxmemory', '1');
  const { failures } = await batch(directory, { out, runner: runners[0] });
  expect(failures).toMatchObject([{ code: 'IO_ERROR', message: expect.stringContaining('OOM') }]);

  await redis.config('RESETSTAT');
  const result = batch(directory, { out, runner: runners[1] });
  await until(async () => (await redis.info('errorstats')).includes('OOM'));
  await redis.config('SET', 'maxmemory', '0');
  startWorker();
  expect(await result).toMatchObject({ converted: 1, failures: [] });
});

test('a setting that BullMQ or Redis rejects ends the process with an error', async () => {
  const { url, redis } = await startRedis();
  const directory = createDirectoryWith(numberedFiles(1));
  async function expectError(args, pattern, commands = [['worker'], ['batch', directory, '--out', directory]]) {
    for (const command of commands) {
      const run = startCli(...command, '--queue', ...args);
      expect(await run.exit).toBeGreaterThan(0);
      expect(run.stderr).toMatch(pattern);
    }
  }
  await expectError([url, '--queue-name', 'prod:pdf'], /BAD_OPTION: name must be a queue name/);
  await expectError([`${url}/99`], /IO_ERROR: .*database 99.*out of range/);
  await expectError([`${url}/jobs`], /BAD_OPTION: .*DATABASE_NUMBER/);
  await expectError([`${url}?keyPrefix=a`], /IO_ERROR: .*prefix/);
  await expectError([url, '--lease', 'Infinity'], /BAD_OPTION: leaseMs must be/, [['worker']]);
  expect(await redis.dbsize()).toBe(0);
  await redis.config('SET', 'requirepass', 'sesame');
  await expectError([url], /IO_ERROR: .*NOAUTH/);
});

test('a queue can be in another database', async () => {
  const { url, redis } = await startRedis();
  const directory = createDirectoryWith(numberedFiles(1));
  startCli('worker', '--queue', `${url}/3`, '--threads', '1');
  const result = await batch(directory, { out: directory, runner: await queueRunner({ url: `${url}/3` }) });
  expect([result.converted, await redis.dbsize()]).toEqual([1, 0]);
});
