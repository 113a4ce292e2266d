import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { PdfError } from '../../model/errors.ts';
import { createAbortError } from '../batch/failure.ts';
import { isPdfName } from '../batch/inputs.ts';

/** The only directories whose files a client may read. */
export class Roots {
  /** Real paths, with no link in them. */
  readonly paths: readonly string[];

  private constructor(paths: string[]) {
    this.paths = paths;
  }

  static async resolve(paths: readonly string[]): Promise<Roots> {
    for (const path of paths) {
      const stats = await stat(path).catch(() => null);
      if (!stats?.isDirectory()) throw new PdfError('FILE_NOT_FOUND', `there is no directory at ${path}`);
    }
    return new Roots(await Promise.all(paths.map((path) => realpath(path))));
  }

  /** The real path of a file inside. One that is outside gets the same error as one that does not exist. */
  async findFile(path: string): Promise<string> {
    // On Windows, merely resolving a network path sends credentials to its host.
    const mayResolve = !/^[\\/]{2}/.test(path) || this.#contains(resolve(path));
    for (const root of mayResolve ? this.paths : []) {
      const real = await realpath(resolve(root, path)).catch(() => null);
      if (real && this.#contains(real) && (await stat(real)).isFile()) return real;
    }
    throw new PdfError('FILE_NOT_FOUND', `there is no file ${path} within ${this.paths.join(', ')}`);
  }

  /** The paths of the PDFs, sorted. It follows no link to a directory, and omits what `findFile` would refuse. */
  async listPdfs(signal: AbortSignal): Promise<string[]> {
    const paths = new Set<string>();
    const directories = new Set(this.paths);
    for (const directory of directories) {
      if (signal.aborted) throw createAbortError(signal);
      for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
        const path = join(directory, entry.name);
        if (entry.isDirectory()) directories.add(path);
        else if (isPdfName(entry.name) && (entry.isFile() || (await this.findFile(path).catch(() => null))))
          paths.add(path);
      }
    }
    return [...paths].sort();
  }

  #contains(path: string): boolean {
    return this.paths.some((root) => {
      const relativePath = relative(root, path);
      return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
    });
  }
}
