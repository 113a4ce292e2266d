import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const SCRIPT = `
import { registerHooks } from 'node:module';
const urls = [];
registerHooks({ load: (url, context, loadNext) => (urls.push(url), loadNext(url, context)) });
const { extract } = await import('./src/index.ts');
const { createMathPage } = await import('./test/support/math-page.ts');
for (const [text, font] of [['•', 'symbol'], ['a', 'italic']]) {
  await extract(createMathPage((pen) => pen.show(text, font).show(' is an item where a = b')));
  console.log(urls.some((url) => /analysis.formulas|fonts.outlines/.test(url)));
}`;

test('only a page with mathematics loads the recognizer', { timeout: 60_000 }, () => {
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', SCRIPT], { encoding: 'utf8' });
  expect(output).toBe('false\ntrue\n');
});
