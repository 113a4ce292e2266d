import { expect, test } from 'vitest';
import { extract, open, toChunks, toHtml, toMarkdown } from '../../src/index.ts';
import { block, buildResult, tableBlock } from '../formats/results.ts';
import { onePage, textWidth } from '../support/pdf.ts';

const BASELINE = 300;
const MIDDLE = BASELINE - 3.5;

/** Shows `before + marked + after` as one string, and passes `draw` the ends of `marked`. */
function makePdf([before, marked, after]: string[], draw, options = {}) {
  const x0 = 72 + textWidth(before);
  return onePage((page) => draw(page.text(before + marked + after, 72, BASELINE), x0, x0 + textWidth(marked)), options);
}

const PRICE = ['Now ', '80.00', ' 64.00 only'];
const drawStrike = (page, x0, x1) => page.rule(x0, MIDDLE, x1, MIDDLE);
const annotate = (entries) => (page, x0, x1) =>
  page.annotation(`/Subtype /StrikeOut ${entries} /Rect ${page.rectangle(x0, BASELINE - 10, x1, BASELINE + 3)}`);
const getMarkdown = async (bytes, options = {}) => toMarkdown(await extract(bytes, options)).trim();

test.each([
  ['a stroked line', drawStrike],
  ['a filled rectangle', (page, x0, x1) => page.fill(x0, MIDDLE - 0.3, x1, MIDDLE + 0.3)],
  ['a line in two pieces', (page, x0, x1) => page.rule(x0, MIDDLE, x0 + 9, MIDDLE).rule(x0 + 9, MIDDLE, x1, MIDDLE)],
  ['a subpath', (page, x0, x1) => page.raw(`9 9 m 99 9 l ${x0} ${792 - MIDDLE} m ${x1} ${792 - MIDDLE} l S`)],
  ['a StrikeOut annotation', annotate('')],
])('%s strikes text, in any rotation and engine', async (_, draw) => {
  for (const degrees of [0, 90, 180]) {
    const bytes = makePdf(PRICE, draw, { entries: `/Rotate ${degrees}` });
    for (const engine of ['auto', 'pdfium'])
      expect(await getMarkdown(bytes, { engine })).toBe('Now ~~80.00~~ 64.00 only');
  }
});

test.each([
  ['an underline', (page, x0, x1) => page.rule(x0, BASELINE + 1, x1, BASELINE + 1)],
  ['an overline', (page, x0, x1) => page.rule(x0, BASELINE - 9, x1, BASELINE - 9)],
  ['a grid line', (page) => page.rule(40, MIDDLE, 400, MIDDLE)],
  ['a rule in pieces', (page, x0, x1) => drawStrike(page, x0, x1).rule(x1, MIDDLE, 400, MIDDLE)],
  ['a slanted line', (page, x0, x1) => page.rule(x0, MIDDLE + 4, x1, MIDDLE - 4)],
  ['a dashed line', (page, x0, x1) => drawStrike(page.raw('[2 2] 0 d'), x0, x1)],
  ['a white line', (page, x0, x1) => page.rule(x0, MIDDLE, x1, MIDDLE, { color: [1, 1, 1] })],
  ['a hidden annotation', annotate('/F 2')],
])('%s strikes nothing', async (_, draw) => {
  expect(await getMarkdown(makePdf(PRICE, draw))).toBe('Now 80.00 64.00 only');
});

test("a line under a label's background strikes nothing", async () => {
  const x1 = 72 + textWidth('Label');
  const bytes = onePage((page) =>
    drawStrike(page, 72, x1)
      .fill(70, 288, x1 + 2, 304, [1, 1, 0])
      .text('Label', 72, BASELINE),
  );
  expect(await getMarkdown(bytes)).toBe('Label');
});

test.each([
  [['Pay ', '80.00', '64.00'], 'Pay 80.00 64.00', 'Pay ~~80.00~~ 64.00'],
  [['It ', 'shall', 'may end'], 'It shall may end', 'It ~~shall~~ may end'],
  [['In ', '5', '7 days'], 'In 5 7 days', 'In ~~5~~ 7 days'],
  [['The colo', 'u', 'r'], 'The colour', 'The colo~~u~~r'],
  [['So (', 'old', '), yes'], 'So (old), yes', 'So (~~old~~), yes'],
])('%j reads as "%s"', async (parts, text, markdown) => {
  const bytes = makePdf(parts, drawStrike);
  expect((await (await open(bytes)).page(1)).text()).toBe(text);
  expect(await getMarkdown(bytes)).toBe(markdown);
});

test('spans, HTML and chunks keep a strike', async () => {
  const result = await extract(makePdf(PRICE, drawStrike));
  const { spans } = result.pages[0].blocks[0].lines[0];
  expect(spans.map(({ text, strikethrough }) => [text, strikethrough])).toEqual([
    ['Now ', undefined],
    ['80.00 ', true],
    ['64.00 only', undefined],
  ]);
  expect(toHtml(result)).toContain('Now <del>80.00</del> 64.00');
  expect(toChunks(result)[0].text).toBe('Now ~~80.00~~ 64.00 only');
});

test("a cell's struck spans are written in pipes and in HTML", () => {
  const result = buildResult([tableBlock([['Price'], ['80 64']])]);
  result.pages[0].tables[0].cells[1].spans = [{ text: '80 ', strikethrough: true }, { text: '64' }];
  expect(toMarkdown(result)).toContain('| ~~80~~ 64 |');
  expect(toHtml(result)).toContain('<td><del>80</del> 64</td>');
});

test('struck code is written as HTML, since a fence cannot hold markup', () => {
  const result = buildResult([block('code', [['a < ', { text: '80', strikethrough: true }, ' 64'], '</pre>'])]);
  const expected = '<code>a &lt; <del>80</del> 64\n&lt;/pre&gt;</code></pre>\n';
  expect(toMarkdown(result)).toBe(`<pre>${expected}`);
  expect(toHtml(result)).toContain(expected);
  expect(toMarkdown(result, { inlineStyles: false })).toBe('```\na < 80 64\n</pre>\n```\n');
});

test('a StrikeOut annotation does not strike the text of another annotation', async () => {
  const bytes = onePage((page) => {
    page.annotation(`/Subtype /FreeText /Rect ${page.rectangle(100, 100, 300, 140)} /Contents (Typed on top)`);
    page.annotation(`/Subtype /StrikeOut /Rect ${page.rectangle(90, 90, 310, 150)}`);
  });
  expect(await getMarkdown(bytes)).toBe('Typed on top');
});
