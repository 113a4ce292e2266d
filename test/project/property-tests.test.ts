import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// `fc.assert` returns a promise, so a test that drops it passes before its property has run.
test('every fast-check assertion is awaited or returned', () => {
  const hasFloatingAssertion = (path) => /(?<!(?:await|return|=>)\s+)fc\.assert\(/.test(readFileSync(path, 'utf8'));
  expect(globSync('test/**/*.ts').filter(hasFloatingAssertion)).toEqual([]);
});
