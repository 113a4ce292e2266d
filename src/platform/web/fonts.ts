import { createOptionError } from '../../model/option-checks.ts';

function throwNoFiles(path: string): never {
  throw createOptionError('a font', 'bytes where there is no file system', path);
}

export const listFontFiles = async (path: string): Promise<string[]> => throwNoFiles(path);
export const listSystemFontFiles = async (): Promise<string[]> => [];
export const readFontFile = (path: string, _offset?: number, _length?: number): Uint8Array => throwNoFiles(path);
