import { chmodSync, globSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { CachingLoader } from '../../src/platform/node/code-cache.ts';
import { CLI, createDirectoryWith, pdfSaying, start } from '../support/workloads.ts';

const listCacheFiles = (root, pattern = '*') => globSync(join(root, 'pdfquarry/code', pattern));
const DAY_SECONDS = 86_400;

describe('CachingLoader', () => {
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  /** `run` loads the chunk as a new process would, and reports whether it passed cached data to V8. */
  function createFixture() {
    const root = createDirectoryWith({ 'chunk.cjs': 'exports.getValue = () => 1;' });
    vi.stubEnv('XDG_CACHE_HOME', root);
    vi.stubEnv('NODE_DISABLE_COMPILE_CACHE', '');
    const vm = process.getBuiltinModule('node:vm');
    const { Script } = vm;
    let isCached = false;
    vi.spyOn(vm, 'Script').mockImplementation(function createScript(source, options) {
      isCached = options.cachedData !== undefined;
      return new Script(source, options);
    });
    const run = () => {
      const loader = new CachingLoader('test');
      const value = loader.load(join(root, 'chunk.cjs')).getValue();
      loader.save();
      return [value, isCached];
    };
    expect(run()).toEqual([1, false]);
    return { root, run, cachePath: listCacheFiles(root)[0] };
  }

  test('writes a private file after a run, and uses it in the next', () => {
    const { root, run, cachePath } = createFixture();
    expect(run()).toEqual([1, true]);
    expect([cachePath, join(root, 'pdfquarry')].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  });

  test.each([
    ['empty', (path) => writeFileSync(path, '')],
    ['truncated', (path) => writeFileSync(path, readFileSync(path).subarray(0, -9))],
    ['overwritten in the middle', (path) => writeFileSync(path, readFileSync(path).fill(0xff, 100, 120))],
    ['writable by other users', (path) => chmodSync(path, 0o666)],
  ])('replaces a file that is %s', (_, damageFile) => {
    const { run, cachePath } = createFixture();
    damageFile(cachePath);
    expect([run(), run()]).toEqual([
      [1, false],
      [1, true],
    ]);
  });

  test('detects changed source of the same length, which V8 does not', () => {
    const { root, run } = createFixture();
    writeFileSync(join(root, 'chunk.cjs'), 'exports.getValue = () => 2;');
    expect(run()).toEqual([2, false]);
  });

  test("neither reads nor writes another user's directory", () => {
    const { run, cachePath } = createFixture();
    const { ino } = statSync(cachePath);
    vi.spyOn(process, 'geteuid').mockReturnValue(process.geteuid() + 1);
    expect([run(), statSync(cachePath).ino]).toEqual([[1, false], ino]);
  });

  test('NODE_DISABLE_COMPILE_CACHE disables it', () => {
    const { run } = createFixture();
    vi.stubEnv('NODE_DISABLE_COMPILE_CACHE', '1');
    expect(run()).toEqual([1, false]);
  });

  test('refreshes an old file, and removes those of other installations after 30 days', () => {
    const { root, run, cachePath } = createFixture();
    const setAge = (path, dayCount) => utimesSync(path, 0, Date.now() / 1000 - dayCount * DAY_SECONDS);
    setAge(cachePath, 1);
    expect(run()).toEqual([1, true]);
    expect(Date.now() - statSync(cachePath).mtimeMs).toBeLessThan(DAY_SECONDS * 500);
    writeFileSync(`${cachePath}-other`, '');
    setAge(`${cachePath}-other`, 31);
    writeFileSync(cachePath, '');
    run();
    expect(listCacheFiles(root)).toEqual([cachePath]);
  });
});

async function runCli(root, ...args) {
  const env = { ...process.env, XDG_CACHE_HOME: root, NODE_DISABLE_COMPILE_CACHE: '' };
  const run = start(process.execPath, [CLI, ...args], { env });
  return [await run.exit, run.stdout, run.stderr];
}

test('concurrent commands leave one valid cache, and an unwritable one changes no output', async () => {
  const root = createDirectoryWith({ 'a.pdf': pdfSaying('Cached text.') });
  const convert = (cacheRoot) => runCli(cacheRoot, 'markdown', join(root, 'a.pdf'));
  const results = await Promise.all([convert(root), convert(root), convert(join(root, 'a.pdf'))]);
  results.push(await convert(root));
  expect(results).toEqual(new Array(4).fill([0, 'Cached text.\n', '']));
  expect(listCacheFiles(root, '*-markdown-core-*')).toHaveLength(1);
});

test('text on a long document, which changes a V8 flag, writes a cache that the next run accepts', async () => {
  const root = createDirectoryWith({ 'a.pdf': pdfSaying(...new Array(210).fill('Text.')) });
  await runCli(root, 'text', join(root, 'a.pdf'));
  const [path] = listCacheFiles(root, '*-text-core-*');
  utimesSync(path, 0, 0);
  await runCli(root, 'text', join(root, 'a.pdf'), '--pages', '1');
  // The header's write count starts again when V8 rejects the data.
  expect(readFileSync(path).readUInt32LE(4)).toBe(2);
});

test('a converter process writes its cache before the batch ends it', async () => {
  const root = createDirectoryWith({ 'a.pdf': pdfSaying('Cached text.') });
  expect(await runCli(root, 'batch', join(root, 'a.pdf'), '-q', '-o', join(root, 'out'))).toEqual([0, '', '']);
  expect(listCacheFiles(root, '*-converter-core-*')).toHaveLength(1);
});
