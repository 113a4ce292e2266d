import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extract, extractPages, open, toChunks, toHtml, toMarkdown } from '../../src/index.ts';
import { encryptedPdf } from '../pdfium/encrypted.ts';
import { onePage } from '../support/pdf.ts';
import { createDirectoryWith, outputsIn, pdfSaying, startCli } from '../support/workloads.ts';

function makePortfolio(members: Record<string, string | Uint8Array>, entries = '/Collection << >>'): Uint8Array {
  const pdf = pdfSaying('Cover.');
  const names = Object.entries(members).map(
    ([name, data]) => `(${name}) << /F (${name}) /EF << /F ${pdf.stream(data)} >> >>`,
  );
  pdf.catalog = `${entries} /Names << /EmbeddedFiles << /Names [${names.join(' ')}] >> >>`;
  return pdf.bytes();
}

const portfolio = makePortfolio({
  'a.pdf': pdfSaying('First.', 'Second.').bytes(),
  'b.txt': 'not a PDF',
  'c.pdf': makePortfolio({ 'd.pdf': pdfSaying('Nested.').bytes() }),
});
const describePage = ({ number, member, blocks }) => [number, member?.path.join('/'), member?.page, blocks[0].text];
const EXPECTED_PAGES = [
  [1, undefined, undefined, 'Cover.'],
  [2, 'a.pdf', 1, 'First.'],
  [3, 'a.pdf', 2, 'Second.'],
  [4, 'c.pdf', 1, 'Cover.'],
  [5, 'c.pdf/d.pdf', 1, 'Nested.'],
];

test("the members' pages follow the cover, and an unreadable member is a warning", async () => {
  const progress = [];
  const result = await extract(portfolio, { onProgress: ({ done, total }) => progress.push(`${done}/${total}`) });
  expect([result.pageCount, result.pages.map(describePage)]).toEqual([5, EXPECTED_PAGES]);
  expect(progress).toEqual(['1/5', '2/5', '3/5', '4/5', '5/5']);
  expect(result.warnings).toEqual([{ code: 'MEMBER_NOT_READ', page: null, message: expect.stringContaining('b.txt') }]);
  const streamed = await Array.fromAsync(extractPages(portfolio));
  expect([streamed.map(describePage), streamed.flatMap((page) => page.warnings)]).toEqual([
    EXPECTED_PAGES,
    result.warnings,
  ]);
});

test('pages are selected by their number in the portfolio', async () => {
  expect((await extract(portfolio, { pages: '3,5-' })).pages.map(describePage)).toEqual([
    EXPECTED_PAGES[2],
    EXPECTED_PAGES[4],
  ]);
  await expect(extract(portfolio, { pages: 6 })).rejects.toMatchObject({ code: 'PAGE_OUT_OF_RANGE' });
});

test('Markdown, HTML and chunks name the member, and no chunk spans two', async () => {
  const result = await extract(portfolio);
  expect(toMarkdown(result)).toContain('Cover.\n\n<!-- member: a.pdf -->\n\nFirst.');
  expect(toHtml(result)).toContain('<hr data-member="c.pdf/d.pdf">');
  expect(toChunks(result).map(({ pages, member }) => [pages, member?.path])).toEqual([
    [[1], undefined],
    [[2, 3], ['a.pdf']],
    [[4], ['c.pdf']],
    [[5], ['c.pdf', 'd.pdf']],
  ]);
  const named = await extract(makePortfolio({ '--><b>.pdf': pdfSaying('Text.').bytes() }));
  expect(toMarkdown(named)).toContain('<!-- member: --&gt;&lt;b&gt;.pdf -->');
});

test("a member's tables are renumbered, and not joined to the next member's", async () => {
  const member = onePage((page) => {
    for (const [row, cells] of [
      ['Item', 'Units'],
      ['Pump', '12'],
      ['Valve', '7'],
    ].entries()) {
      for (const [col, text] of cells.entries()) {
        page
          .rect(72 + 90 * col, 100 + 20 * row, 162 + 90 * col, 120 + 20 * row)
          .text(text, 76 + 90 * col, 114 + 20 * row);
      }
    }
  });
  const { pages, tables } = await extract(makePortfolio({ 'a.pdf': member, 'b.pdf': member }));
  expect(tables).toMatchObject([2, 3].map((page) => ({ page, rowPages: [page, page, page], parts: [{ page }] })));
  expect(pages[2].tables[0].page).toBe(3);
});

test('an encrypted member opens with the password, and is otherwise a warning', async () => {
  const bytes = makePortfolio({ 'a.pdf': encryptedPdf('secret', 'Private') });
  expect((await extract(bytes)).warnings[0].message).toMatch(/a\.pdf.*password/);
  expect((await extract(bytes, { password: 'secret' })).pages[1].blocks[0].text).toBe('Private');
});

test('nesting and total size are limited', async () => {
  let nested = pdfSaying('Core.').bytes();
  for (let depth = 0; depth < 9; depth++) nested = makePortfolio({ 'a.pdf': nested });
  await expect(extract(nested)).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('nested'),
  });
  const large = makePortfolio({ 'a.txt': ' '.repeat(60_000), 'b.txt': ' '.repeat(60_000) });
  await expect(extract(large, { limits: { inputBytes: 100_000 } })).rejects.toThrow('limits.inputBytes');
});

test('open gives the cover with a warning, and ordinary attachments are not members', async () => {
  await using pdf = await open(portfolio);
  expect([pdf.isPortfolio, pdf.pageCount, pdf.warnings[0].code]).toEqual([true, 1, 'MEMBER_NOT_READ']);
  expect((await extract(makePortfolio({ 'a.pdf': pdfSaying('Attached.').bytes() }, ''))).pageCount).toBe(1);
});

test("the CLI reads the members' text, matches and images", async () => {
  const illustrated = onePage((page) => page.text('Figure text.', 72, 300).image(72, 400, 300, 600));
  const directory = createDirectoryWith({ 'p.pdf': makePortfolio({ 'a.pdf': illustrated }) });
  const runCli = async (command: string, ...args: string[]) => {
    const run = startCli(command, join(directory, 'p.pdf'), ...args);
    expect([await run.exit, run.stderr]).toEqual([0, '']);
    return run.stdout;
  };
  expect(await runCli('text', '--no-ocr')).toBe('Cover.\n\f\nFigure text.\n');
  expect(await runCli('search', 'figure', '--no-ocr')).toBe('2: Figure text.\n');
  await runCli('markdown', '--no-ocr', '--images', join(directory, 'images'), '-o', join(directory, 'p.md'));
  expect(readFileSync(join(directory, 'p.md'), 'utf8')).toContain(
    `(images/${outputsIn(join(directory, 'images'))[0]})`,
  );
});
