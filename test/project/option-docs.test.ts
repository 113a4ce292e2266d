import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { updateOptionTables } from '../../scripts/option-docs.mjs';

test.each(globSync('docs/*.md'))('the option tables of %s are current: run node scripts/option-docs.mjs', (path) => {
  const markdown = readFileSync(path, 'utf8');
  expect(markdown).toBe(updateOptionTables(markdown));
});

test('a stale table is rewritten', () => {
  expect(updateOptionTables('<!-- options: BLOCK_OPTIONS -->\n\n| stale |\n\nText.\n')).toMatch(
    /-->\n\n\| Option {5}\| Flag {9}\| Default \| Meaning +\|\n.*\n\| `features` \| `--features` \| `false` \| Add .*\n\nText/,
  );
});
