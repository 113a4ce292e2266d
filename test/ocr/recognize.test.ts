import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import { decode } from 'fast-png';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, onTestFinished, test, vi } from 'vitest';
import schema from '../../schema/result.schema.json' with { type: 'json' };
import { parseMarkdown } from '../../src/analysis/recognizer/markdown-blocks.ts';
import { extract, extractPages, toChunks, toHtml, toMappedMarkdown, toMarkdown, toText } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';
import { addImage, createPhotograph, drawTable, renderDrawing, SENTENCE, TABLE_SIZE } from './pictures.ts';

const CLOSING = 'No district reported a loss.';
const PIPE_TABLE = '| Region | Units |\n| --- | --- |\n| North | 1,250 |';
const tableImage = await renderDrawing(drawTable, TABLE_SIZE, 100);
const drawPage = (page, pdf) =>
  page
    .text(SENTENCE, 72, 100)
    .image(72, 150, 402, 250, addImage(pdf, tableImage))
    .text(CLOSING, 72, 300)
    .image(72, 400, 402, 600, addImage(pdf, createPhotograph(250, 150)));
const bytes = onePage(drawPage);
const answerWith = (answer) => extract(bytes, { ocr: false, recognize: async () => answer });
const getMiddle = (text) => text.slice(text.indexOf(SENTENCE) + SENTENCE.length, text.indexOf(CLOSING)).trim();

test('the recognizer gets only the doubtful region, as plain data, and its table joins the result', async () => {
  const recognize = vi.fn(async (_region) => PIPE_TABLE);
  const result = await extract(bytes, { ocr: false, recognize });
  const regions = recognize.mock.calls.map(([region]) => region);
  expect(structuredClone(regions)).toEqual([
    {
      kind: 'picture',
      page: 1,
      box: { x0: 72, top: 150, x1: 402, bottom: 250 },
      text: '',
      diagnostics: [expect.objectContaining({ code: 'TEXT_IN_PICTURE' })],
      image: expect.any(Uint8Array),
    },
  ]);
  expect(decode(regions[0].image)).toMatchObject({ width: 1002, height: 312 });
  expect(getMiddle(toMarkdown(result, { images: false }))).toBe(PIPE_TABLE);
  expect(result.tables).toMatchObject([
    {
      headerRows: 1,
      rows: [
        ['Region', 'Units'],
        ['North', '1,250'],
      ],
    },
  ]);
  const [{ blocks, diagnostics }] = result.pages;
  expect([blocks.filter((block) => block.recognized).length, diagnostics]).toEqual([1, []]);
  expect(blocks.filter((block) => block.images).length).toBe(2);
  expect(new Ajv2020({ strict: false }).validate(schema, JSON.parse(JSON.stringify(result)))).toBe(true);
});

test.each([null, '', ' <!-- nothing --> '])('the answer %j keeps the result and its diagnostic', async (answer) => {
  const result = await answerWith(answer);
  expect(toText(result)).toBe(`${SENTENCE}\n\n${CLOSING}\n`);
  expect(result.pages[0].diagnostics).toMatchObject([{ code: 'TEXT_IN_PICTURE' }]);
});

test('a table that the document pass doubts is replaced, and the other table stays', async () => {
  const drawSums = (page, top, total) => {
    const rows = [
      ['Item', 'Cost', 'Tax'],
      ['Rent', '100', '10'],
      ['Food', '200', '20'],
      ['Fuel', '300', '30'],
      ['Total', total, '60'],
    ];
    for (const [r, row] of rows.entries())
      for (const [c, text] of row.entries()) page.text(text, 80 + 100 * c, top + 14 + 20 * r);
    for (let r = 0; r <= 5; r++) page.rule(72, top + 20 * r, 372, top + 20 * r);
    for (let c = 0; c <= 3; c++) page.rule(72 + 100 * c, top, 72 + 100 * c, top + 100);
  };
  const sums = onePage((page) => {
    drawSums(page, 100, '900');
    drawSums(page.text(SENTENCE, 72, 260), 300, '600');
  });
  const recognize = vi.fn((_region) => PIPE_TABLE);
  const result = await extract(sums, { recognize });
  expect(recognize.mock.calls).toMatchObject([
    [
      {
        kind: 'table',
        text: expect.stringContaining('Total\t900\t60'),
        diagnostics: [{ code: 'TABLE_TOTAL_MISMATCH' }],
      },
    ],
  ]);
  expect(result.tables.map(({ rows }) => rows.at(-1).join())).toEqual(['North,1,250', 'Total,600,60']);
});

test('an unread scan is one region, and loses its warning, in a stream too', async () => {
  const scan = onePage((page, pdf) => page.image(0, 0, 330, 100, addImage(pdf, tableImage)), TABLE_SIZE);
  const [page] = await Array.fromAsync(extractPages(scan, { ocr: false, recognize: ({ kind }) => `A whole ${kind}` }));
  expect([page.blocks.at(-1).text, page.warnings]).toEqual(['A whole page', []]);
});

test.each([
  '## Results\n\nSome **bold**, *italic* and ~~struck~~ text.',
  '3. Third\n4. Fourth\n   - Nested',
  'The area is $\\pi r^{2}$, and\n\n$$\n\\frac{a}{b}\n$$',
  '```\nif (a < b)\n  swap();\n```',
  '<table>\n<tr>\n<th colspan="2">Sales</th>\n</tr>\n<tr>\n<td rowspan="2">A</td>\n<td>1</td>\n</tr>\n<tr>\n<td>2</td>\n</tr>\n</table>',
])('Markdown keeps its structure: %j', async (answer) => {
  expect(getMiddle(toMarkdown(await answerWith(answer), { images: false }))).toBe(answer);
});

test.each([
  ['It costs $5 and $10.', 'It costs $5 and $10.'],
  ['```markdown\nPlain *words*\n```', 'Plain words'],
  ['Mass[^1]\n\n[^1]: Dry.\n\n[^2]: Wet.', 'Mass1\n\n1 Dry.\n\n2 Wet.'],
  ['- [x] Done\n- [ ] Open', '☒ Done\n\n☐ Open'],
])('the text of %j is %j', async (answer, expected) => {
  expect(getMiddle(toText(await answerWith(answer)))).toBe(expected);
});

test('no markup, link, image or command of an answer reaches a writer', async () => {
  const result = await answerWith(
    '<script>run()</script>\n\n<img src="x.png" onerror="run()"> [one](javascript:run()) ![two](pixel.png) ' +
      '&lt;b&gt;three \u001b[2J $\\href{x}{four}$\n\n$$\n\\input{five}</p><i>\n$$\n\n| a |\n|-|\n| <a href="y">six</a> \\| &lt;u&gt; |',
  );
  const text = toText(result);
  for (const word of ['one', 'two', '<b>three', 'four', 'five', 'six | <u>']) expect(text).toContain(word);
  expect(text).not.toContain('\u001b');
  expect(JSON.stringify(result)).not.toMatch(/run\(\)|\.png|"latex"|"link"/);
  const tags = new Set(toHtml(result, { fragment: true, images: false }).match(/(?<=<)\w+/g));
  expect([...tags].sort()).toEqual(['p', 'table', 'td', 'th', 'tr']);
  for (const markdown of [toMarkdown(result, { images: false }), ...toChunks(result).map((chunk) => chunk.text)])
    expect(JSON.stringify(fromMarkdown(markdown))).not.toMatch(/"type":"(html|link|image)"/);
});

test('any answer gives blocks that every writer takes', async () => {
  const result = await answerWith(null);
  const tokens =
    '# |,|,|-|,\n,\n\n,- ,1. ,  ,**,`,```,$,$$,a,b c,12,<table>,<tr>,<td>,<td rowspan=9 colspan=2>,<th>,</table>,<br>,<sup>,<li>,[^1],\\,&lt;'.split(
      ',',
    );
  const answers = fc.array(fc.constantFrom(...tokens), { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
  await fc.assert(
    fc.property(answers, (answer) => {
      const content = parseMarkdown(answer, 1, { box: { x0: 0, top: 0, x1: 90, bottom: 90 }, size: 10 });
      const replaced = { ...result, pages: [{ ...result.pages[0], ...content }] };
      const { markdown, sourceMap } = toMappedMarkdown(replaced);
      for (const { start, end } of sourceMap) expect(start <= end && end <= markdown.length).toBe(true);
      expect(toChunks(replaced).length > 0).toBe(content.blocks.length > 0);
      expect(toHtml(replaced, { fragment: true }).length > 0).toBe(content.blocks.length > 0);
      for (const { rows } of content.tables) expect(new Set(rows.map((row) => row.length)).size).toBe(1);
    }),
    { seed: 16, numRuns: 500 },
  );
});

test('a failure, a wrong answer and an abort are typed errors', async () => {
  const run = (recognize, signal?) => extract(bytes, { ocr: false, recognize, signal });
  const cause = new Error('quota');
  await expect(run(() => Promise.reject(cause))).rejects.toMatchObject({ code: 'IO_ERROR', cause });
  await expect(run(() => ({ markdown: 'x' }))).rejects.toMatchObject({ code: 'BAD_OPTION' });
  await expect(run('model')).rejects.toMatchObject({ code: 'BAD_OPTION' });
  await expect(run(() => 'x'.repeat(200_001))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  const controller = new AbortController();
  await expect(run(() => new Promise(() => controller.abort()), controller.signal)).rejects.toMatchObject({
    code: 'ABORTED',
  });
});

test('the example sends the region to a model on loopback, and survives its failure', async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, key: request.headers.authorization, body: await json(request) });
    const choice = { message: { content: PIPE_TABLE }, finish_reason: requests.length === 1 ? 'stop' : 'length' };
    response.end(JSON.stringify({ choices: [choice] }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const directory = mkdtempSync(join(tmpdir(), 'recognize-'));
  onTestFinished(() => {
    server.close();
    rmSync(directory, { recursive: true });
  });
  const path = join(directory, 'survey.pdf');
  writeFileSync(path, bytes);
  const env = { VISION_URL: `http://127.0.0.1:${server.address().port}/v1`, VISION_MODEL: 'mock', VISION_KEY: 'test' };
  const runExample = () =>
    promisify(execFile)(process.execPath, ['examples/recognize-with-vision-model.mjs', path], { env });

  expect(getMiddle((await runExample()).stdout)).toBe(PIPE_TABLE);
  expect(requests).toMatchObject([{ url: '/v1/chat/completions', key: 'Bearer test', body: { model: 'mock' } }]);
  const [, { image_url }] = requests[0].body.messages[0].content;
  expect(decode(Uint8Array.fromBase64(image_url.url.split(',')[1])).width).toBe(1002);
  const { stdout, stderr } = await runExample();
  expect([stdout, stderr]).toEqual([`${SENTENCE}\n\n${CLOSING}\n`, expect.stringContaining('finish_reason is length')]);
});
