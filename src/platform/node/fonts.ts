import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { getErrorMessage, PdfError } from '../../model/errors.ts';

const FONT_FILE = /\.(?:ttf|otf|ttc|otc)$/i;

function listSystemDirectories(): string[] {
  const { platform, env } = process;
  const home = homedir();
  if (platform === 'darwin') return ['/System/Library/Fonts', '/Library/Fonts', join(home, 'Library/Fonts')];
  if (platform === 'win32')
    return [join(env.WINDIR ?? 'C:\\Windows', 'Fonts'), join(home, 'AppData/Local/Microsoft/Windows/Fonts')];
  return ['/usr/share/fonts', '/usr/local/share/fonts', join(home, '.local/share/fonts'), join(home, '.fonts')];
}

/** The font files in a directory and below it, or the path itself when it names one. */
export async function listFontFiles(path: string): Promise<string[]> {
  if (FONT_FILE.test(path)) return [path];
  const names = await readdir(path, { recursive: true }).catch((cause) => {
    throw new PdfError('BAD_OPTION', `cannot read the font directory: ${getErrorMessage(cause)}`, { cause });
  });
  return names
    .filter((name) => FONT_FILE.test(name))
    .sort()
    .map((name) => join(path, name));
}

export async function listSystemFontFiles(): Promise<string[]> {
  return (
    await Promise.all(listSystemDirectories().map((directory) => listFontFiles(directory).catch(() => [])))
  ).flat();
}

/** Part of a font file, or all of it. */
export function readFontFile(path: string, offset = 0, length?: number): Uint8Array {
  if (length === undefined) return readFileSync(path);
  const descriptor = openSync(path, 'r');
  try {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}
