import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const pdfsIn = (directory) =>
  readdirSync(directory, { recursive: true })
    .filter((name) => /\.pdf$/i.test(name))
    .sort()
    .map((name) => join(directory, name));
