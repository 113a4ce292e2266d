import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/index.ts';
import { BODY, buildDocument, getBlocks, LEADING, paragraph } from './pages.ts';

const ALGORITHM = ['sum := 0', 'for each row do', '  if row is new then', '    count it', '  end if', 'return sum'];
const BRACES = ['int main(void) {', '  if (ready) {', '    run();', '  }', '}'];

/** Draws `lines` between two paragraphs, with 7 points for each leading space. */
function drawListing(page, lines: string[], isNumbered: boolean) {
  paragraph(page, 'Above', 72, 100);
  for (const [i, line] of lines.entries()) {
    const baseline = 160 + i * LEADING;
    if (isNumbered) page.text(`${i + 1}:`, 72, baseline, BODY);
    page.text(line.trim(), 90 + 7 * line.search(/\S/), baseline, BODY);
  }
  paragraph(page, 'Below', 72, 166 + lines.length * LEADING);
}

test.each([
  ['keywords', ALGORITHM],
  ['braces', BRACES],
])('a listing with %s in a proportional font keeps its nesting', async (_, lines) => {
  const result = await buildDocument(1, (page) => drawListing(page, lines, false));
  expect(result.pages[0].blocks.map(({ kind }) => kind)).toEqual(['paragraph', 'code', 'paragraph']);
  expect(toMarkdown(result)).toContain(['```', ...lines, '```'].join('\n'));
});

test('a numbered listing is indented after its line numbers, and keeps its words', async () => {
  const [, code] = await getBlocks((page) => drawListing(page, ALGORITHM, true));
  expect(code.text.split('\n')).toEqual(ALGORITHM.map((line, i) => `${i + 1}: ${line}`));
  expect(code.lines[3].words.map(({ text }) => text)).toEqual(['4:', 'count', 'it']);
});

test('a sentence that ends a line in "then" above an indented line is prose', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Above', 72, 100, { ending: 'and' });
    page.text('if the river is high then', 72, 148, BODY).text('the mills stand still.', 100, 160, BODY);
  });
  expect(blocks.map(({ kind }) => kind)).not.toContain('code');
});
