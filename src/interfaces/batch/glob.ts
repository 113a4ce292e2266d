import { existsSync, readdir, realpath, stat } from 'node:fs';
import { resolve, sep } from 'node:path';
import { escapePath, type FileSystemAdapter, glob, isDynamicPattern } from 'tinyglobby';
import { decodePath, encodePath } from '../../platform/node/paths.ts';

type Callback = (error: Error | null, value?: unknown) => void;

/** The calls that tinyglobby makes, for names that are not UTF-8 too. */
const LOSSLESS_FS = {
  readdir: (path: string, _options: unknown, callback: Callback) =>
    readdir(encodePath(path), { withFileTypes: true, encoding: 'buffer' }, (error, entries) =>
      callback(
        error,
        entries?.map((entry) => Object.assign(entry, { name: decodePath(entry.name) })),
      ),
    ),
  realpath: (path: string, callback: Callback) =>
    realpath.native(encodePath(path), 'buffer', (error, real) => callback(error, real && decodePath(real))),
  stat: (path: string, callback: Callback) => stat(encodePath(path), callback),
} as FileSystemAdapter;

export interface GlobMatches {
  /** The directory before the first wildcard. */
  base: string;
  paths: string[];
}

/** Only `*` and `?` stay special. */
const escapeBrackets = (pattern: string): string => pattern.replace(/[^*?/]+/g, (literal) => escapePath(literal));

/** Parentheses stay special only in an extglob such as `@(a|b)`. */
const escapeParentheses = (pattern: string): string => pattern.replace(/(?<![?*+@!\\])\(([^()]*)\)/g, '\\($1\\)');

/**
 * The absolute paths that match `pattern` and pass `filter`, or null if it has no glob syntax. Brackets are common in
 * file names, so they are read literally first, and as glob syntax only if that matches nothing.
 */
export async function expandGlob(pattern: string, filter: (path: string) => boolean): Promise<GlobMatches | null> {
  const segments = pattern.replaceAll(sep, '/').split('/');
  const getBase = (count: number): string => resolve(count > 0 ? `${segments.slice(0, count).join('/')}/` : '');
  const start = segments.findIndex(
    (segment, index) => segment !== '' && isDynamicPattern(segment) && !existsSync(getBase(index + 1)),
  );
  if (start < 0) return null;
  const base = getBase(start);
  const rest = segments.slice(start).join('/');
  for (const variant of new Set([escapeBrackets(rest), escapeParentheses(rest)])) {
    const options = { cwd: base, absolute: true, caseSensitiveMatch: false, expandDirectories: false, fs: LOSSLESS_FS };
    const paths = (await glob(variant, options)).filter(filter);
    if (paths.length > 0) return { base, paths: paths.sort().map((path) => resolve(path)) };
  }
  return { base, paths: [] };
}
