import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { PdfError } from '../../model/errors.ts';
import { decodePath, encodePath, findLossyMatches, getRealPath } from '../../platform/node/paths.ts';
import { type Failure, toFailure } from './failure.ts';

export interface InputFile {
  /** Absolute, and through any symlinks by which it was found. */
  path: string;
  /** The length of the suffix of `path` that lies below the given directory. The output mirrors that suffix. */
  nameLength: number;
}

export interface Inputs {
  /** By real path. */
  files: Map<string, InputFile>;
  unreadable: (Failure & { input: string })[];
}

/** macOS leaves a `._NAME` beside each file on other systems' disks. */
export const isPdfName = (name: string): boolean => /\.pdf$/i.test(name) && !name.startsWith('._');

const isDirectory = async (path: string): Promise<boolean> =>
  (await stat(encodePath(path)).catch(() => null))?.isDirectory() === true;

/** Lists files, the PDFs below directories, and the PDFs that globs match, each once and in a stable order. */
export async function findInputs(patterns: readonly string[], signal?: AbortSignal): Promise<Inputs> {
  const inputs: Inputs = { files: new Map(), unreadable: [] };
  /** The real paths of the files that were only found through a symlink. */
  const linked = new Set<string>();

  /** A file that has several paths is named after the first one with no symlink below `base`. */
  function addFile(path: string, name: string, realBase: string, realPath = getRealPath(path)): void {
    const isLinked = realPath !== join(realBase, name);
    if (inputs.files.has(realPath) && (isLinked || !linked.delete(realPath))) return;
    if (isLinked) linked.add(realPath);
    inputs.files.set(realPath, { path, nameLength: name.length });
  }

  /** `ancestors` holds the real paths of the directories above, so that a symlink cycle ends. */
  async function walkDirectory(directory: string, name: string, ancestors: string[]): Promise<void> {
    try {
      const realDirectory = getRealPath(directory);
      if (ancestors.includes(realDirectory) || signal?.aborted) return;
      const entries = await readdir(encodePath(directory), { withFileTypes: true, encoding: 'buffer' });
      const named = entries.map((entry) => [decodePath(entry.name), entry] as const);
      for (const [entryName, entry] of named.sort(([a], [b]) => (a < b ? -1 : 1))) {
        const [path, relativePath] = [join(directory, entryName), join(name, entryName)];
        if (entry.isSymbolicLink() ? await isDirectory(path) : entry.isDirectory()) {
          await walkDirectory(path, relativePath, [...ancestors, realDirectory]);
        } else if (isPdfName(entryName)) {
          const realPath = entry.isSymbolicLink() ? undefined : join(realDirectory, entryName);
          addFile(path, relativePath, ancestors[0] ?? realDirectory, realPath);
        }
      }
    } catch (error) {
      inputs.unreadable.push({ input: directory, ...toFailure(error) });
    }
  }

  async function addGlob(pattern: string): Promise<void> {
    const matches = await (await import('./glob.ts')).expandGlob(pattern, (path) => isPdfName(basename(path)));
    if (!matches) throw new PdfError('FILE_NOT_FOUND', `there is no file or directory at ${pattern}`);
    if (matches.paths.length === 0) throw new PdfError('FILE_NOT_FOUND', `no PDF matches ${pattern}`);
    const realBase = getRealPath(matches.base);
    for (const path of matches.paths)
      addFile(path, relative(matches.base, path).replace(/^(\.\.[\\/])+/, ''), realBase);
  }

  for (const pattern of patterns) {
    const paths = findLossyMatches(resolve(pattern));
    if (paths.length === 0) await addGlob(pattern);
    for (const path of paths) {
      if (await isDirectory(path)) await walkDirectory(path, '', []);
      else addFile(path, basename(path), getRealPath(resolve(path, '..')));
    }
  }
  return inputs;
}
