// Loads the CommonJS chunks of our own processes with V8's code cache. Node's `enableCompileCache` serialises a module
// before it runs, which omits the functions that compile lazily; this cache is written after a run, and holds them.
// No failure in here may change anything but speed.
import type { Script } from 'node:vm';

// `import` would evaluate each lazy export of these modules, and load what it needs.
const fs = process.getBuiltinModule('node:fs');
const { basename, dirname, isAbsolute, join } = process.getBuiltinModule('node:path');
const vm = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');
const { homedir } = process.getBuiltinModule('node:os');

/** A file is a checksum (V8 verifies none, and crashes on corrupt data), the number of earlier writes, and V8's data. */
const WRITE_COUNT_OFFSET = 4;
const HEADER_BYTES = 8;

/** Other documents run other functions, so a file is rewritten, at intervals that quadruple from this one. */
const BASE_REFRESH_MS = 1000;
const DAY_MS = 86_400_000;
const MAX_REFRESH_MS = 7 * DAY_MS;

/** A file in use is refreshed sooner, so one of this age belongs to another installation. */
const MAX_AGE_MS = 30 * DAY_MS;

const GROUP_OR_OTHERS_WRITE = 0o022;

interface CacheEntry {
  data: Buffer;
  writeCount: number;
  writeTime: number;
}

interface Chunk {
  module: { exports: unknown };
  script: Script;
  cacheName: string;
  sourceChecksum: number;
  writeCount: number;
  writeTime: number;
}

export class CachingLoader {
  readonly #profile: string;
  readonly #directory = findCacheDirectory();
  readonly #chunks = new Map<string, Chunk>();

  /** Each `profile` has its own files, so that a command loads only the functions that it runs. */
  constructor(profile: string) {
    this.#profile = profile;
  }

  /** The exports of the chunk at `path`. Set V8's flags first: it rejects data that was written under others. */
  load(path: string): unknown {
    const loaded = this.#chunks.get(path);
    if (loaded) return loaded.module.exports;
    const source = fs.readFileSync(path);
    const sourceChecksum = crc32(source);
    const installationId = crc32(`${dirname(path)} ${process.version} ${process.arch}`).toString(16);
    const cacheName = `${installationId}-${this.#profile}-${basename(path, '.cjs')}`;
    const entry = this.#directory ? readEntry(join(this.#directory, cacheName), sourceChecksum) : null;
    const script = new vm.Script(`(function (exports, require, module, __filename) {${source}\n})`, {
      filename: path,
      cachedData: entry?.data,
    });
    const { writeCount, writeTime } = entry && !script.cachedDataRejected ? entry : { writeCount: 0, writeTime: 0 };
    const module = { exports: {} };
    this.#chunks.set(path, { module, script, cacheName, sourceChecksum, writeCount, writeTime });
    const requireModule = (id: string): unknown =>
      id.startsWith('./') ? this.load(join(dirname(path), id)) : requireExternal(id, path);
    script.runInThisContext()(module.exports, requireModule, module, path);
    return module.exports;
  }

  /** Writes the files that are missing, invalid or due for a refresh. */
  save(): void {
    const now = Date.now();
    const dueChunks = [...this.#chunks.values()].filter(
      ({ writeCount, writeTime }) =>
        Math.abs(now - writeTime) >= Math.min(BASE_REFRESH_MS * 4 ** writeCount, MAX_REFRESH_MS),
    );
    if (!this.#directory || dueChunks.length === 0) return;
    const hasNewChunk = dueChunks.some(({ writeCount }) => writeCount === 0);
    // A failed write also waits for the next refresh.
    for (const chunk of dueChunks) {
      chunk.writeCount++;
      chunk.writeTime = now;
    }
    try {
      fs.mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
      if (!isPrivate(fs.statSync(this.#directory))) return;
      if (hasNewChunk) removeExpiredFiles(this.#directory, now);
      for (const chunk of dueChunks) writeEntry(join(this.#directory, chunk.cacheName), chunk);
    } catch {}
  }
}

function requireExternal(id: string, parentPath: string): unknown {
  return process.getBuiltinModule(id) ?? process.getBuiltinModule('node:module').createRequire(parentPath)(id);
}

/** Null if the cache is disabled, or if its parent belongs to another user, as under `sudo -E`. */
function findCacheDirectory(): string | null {
  const { env, platform } = process;
  if (env.NODE_DISABLE_COMPILE_CACHE) return null;
  try {
    const configured = env.XDG_CACHE_HOME || (platform === 'win32' && env.LOCALAPPDATA) || '';
    const root = isAbsolute(configured)
      ? configured
      : join(homedir(), platform === 'darwin' ? 'Library/Caches' : '.cache');
    const { uid } = fs.statSync(root, { throwIfNoEntry: false }) ?? fs.statSync(dirname(root));
    return !process.geteuid || uid === process.geteuid() ? join(root, 'pdfquarry', 'code') : null;
  } catch {
    return null;
  }
}

/** The data is executed, so nobody else may be able to write it. On Windows, the profile's ACL ensures that. */
function isPrivate({ uid, mode }: { uid: number; mode: number }): boolean {
  return !process.geteuid || (uid === process.geteuid() && (mode & GROUP_OR_OTHERS_WRITE) === 0);
}

function readEntry(path: string, sourceChecksum: number): CacheEntry | null {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, 'r');
    const stats = fs.fstatSync(descriptor);
    if (!isPrivate(stats)) return null;
    const bytes = fs.readFileSync(descriptor);
    if (bytes.readUInt32LE() !== crc32(bytes.subarray(WRITE_COUNT_OFFSET), sourceChecksum)) return null;
    const writeCount = bytes.readUInt32LE(WRITE_COUNT_OFFSET);
    return { data: bytes.subarray(HEADER_BYTES), writeCount, writeTime: stats.mtimeMs };
  } catch {
    return null;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Concurrent writers each rename a whole file of their own. */
function writeEntry(path: string, { script, sourceChecksum, writeCount }: Chunk): void {
  const partialPath = `${path}.${Math.random().toString(36).slice(2)}`;
  // In a read-only directory this throws before any time is spent on serialising.
  fs.writeFileSync(partialPath, '', { flag: 'wx', mode: 0o600 });
  try {
    const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), script.createCachedData()]);
    bytes.writeUInt32LE(writeCount, WRITE_COUNT_OFFSET);
    bytes.writeUInt32LE(crc32(bytes.subarray(WRITE_COUNT_OFFSET), sourceChecksum));
    fs.writeFileSync(partialPath, bytes);
    fs.renameSync(partialPath, path);
  } finally {
    fs.rmSync(partialPath, { force: true });
  }
}

function removeExpiredFiles(directory: string, now: number): void {
  for (const name of fs.readdirSync(directory)) {
    const stats = fs.lstatSync(join(directory, name), { throwIfNoEntry: false });
    if (stats?.isFile() && now - stats.mtimeMs > MAX_AGE_MS) fs.rmSync(join(directory, name), { force: true });
  }
}
