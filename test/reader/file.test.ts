import { describe, expect, test } from 'vitest';
import { PdfFile } from '../../src/engines/reader/syntax/file.ts';
import { Engines } from '../../src/engines/selection/index.ts';
import { open } from '../../src/index.ts';
import { createMemorySource } from '../../src/model/byte-source.ts';
import { Budget } from '../../src/model/limits.ts';
import { onePage, TestPdf, writeObjects } from '../support/pdf.ts';
import { fromBinary, getBodies, streamBody, toBinary, withObjectStream, withUpdate } from '../support/pdf-variants.ts';
import { buildModel, getText, numberedPages, pageTexts, readAll, round } from './read.ts';

const clean = numberedPages(3);
const edited = (edit, pdf = clean) => fromBinary(edit(toBinary(pdf)));
const rewritten = (edit) => writeObjects(getBodies(clean).map(edit));
const buildFile = (bytes) => new PdfFile(createMemorySource(bytes), new Budget());

describe('reads like the clean file', () => {
  test.each(
    Object.entries({
      'object streams': withObjectStream(getBodies(clean)),
      'a hybrid table': withObjectStream(getBodies(clean), { hybrid: true }),
      'a byte order mark': edited((file) => `\xef\xbb\xbf${file}`),
      'long mail headers': edited((file) => `${'Received: by a relay\r\n'.repeat(200)}\r\n${file}`),
      'junk after the end': edited((file) => `${file}${'<p>junk</p>\0'.repeat(500)}`),
      'short stream lengths': rewritten((body) => body.replace(/\/Length \d+/, '/Length 5')),
      'long stream lengths': rewritten((body) => body.replace(/\/Length \d+/, '/Length 99999')),
      'a wrong page count': rewritten((body) => body.replace('/Count 3', '/Count 20')),
      'a table that follows itself': edited((file) => file.replace('/Root', `/Prev ${file.indexOf('xref')} /Root`)),
      'a tree that holds itself': rewritten((body) => body.replace('/Kids [', '/Kids [2 0 R ')),
    }),
  )('%s', async (_, bytes) => expect(await readAll(bytes)).toEqual({ texts: pageTexts(3), warnings: [] }));
});

describe('is repaired, with a warning', () => {
  test.each(
    Object.entries({
      'shifted offsets': edited((file) => file.replace('1 0 obj', '% a comment\n1 0 obj')),
      'one wrong offset': edited((file) =>
        file.replace(String(file.indexOf('7 0 obj')).padStart(10, '0'), '0000000020'),
      ),
      'no table': edited((file) => file.replace(/xref.*?(?=trailer)/s, '')),
      'no table or trailer': edited((file) => file.slice(0, file.indexOf('xref'))),
      'no cross-reference stream': edited(
        (file) => file.slice(0, file.indexOf('/Type /XRef')),
        withObjectStream(getBodies(clean)),
      ),
      'no page tree': rewritten((body, i) => (i < 2 ? 'null' : body)),
    }),
  )('%s', async (_, bytes) => expect(await readAll(bytes)).toEqual({ texts: pageTexts(3), warnings: ['REPAIRED'] }));

  test('a download cut anywhere gives whole pages, then failed ones, or DAMAGED', async () => {
    const whole = numberedPages(4, { compress: true });
    for (let length = 20; length < toBinary(whole).indexOf('xref'); length += 97) {
      const result = await readAll(whole.subarray(0, length)).catch((error) => error);
      if (result instanceof Error) expect(result).toMatchObject({ code: 'DAMAGED' });
      else {
        expect(result.warnings[0]).toBe('REPAIRED');
        const short = result.texts.filter((text, i) => text !== `Page ${i + 1}`);
        expect(result.warnings.filter((code) => /REPAIRED|PAGE_FAILED/.test(code)).length).toBeGreaterThan(
          short.length,
        );
      }
    }
  });

  test('a lost page keeps its number', async () => {
    const { texts, warnings } = await readAll(rewritten((body, i) => (i === 5 ? 'null' : body)));
    expect([texts, warnings]).toEqual([
      ['Page 1', '', 'Page 3'],
      ['REPAIRED', 'PAGE_FAILED'],
    ]);
  });

  test('corrupt content costs only its page', async () => {
    const corrupt = streamBody('/Filter /FlateDecode', 'x\x9c\xff\xff\xff\xff');
    const { texts, warnings } = await readAll(rewritten((body, i) => (i === 6 ? corrupt : body)));
    expect([texts[0], texts[2], warnings.length]).toEqual(['Page 1', 'Page 3', 1]);
  });
});

test('the newest save wins, also when the table is lost', async () => {
  const saved = withUpdate(clean, { 7: streamBody('', 'BT /Helvetica 9 Tf 72 72 Td (Changed) Tj ET') });
  for (const bytes of [saved, edited((file) => file.replaceAll('startxref', ''), saved)])
    expect((await readAll(bytes)).texts).toEqual(['Page 1', 'Changed', 'Page 3']);
});

test.each([
  ['', 'NOT_A_PDF'],
  ['<html></html>', 'NOT_A_PDF'],
  ['%PDF-1.7\nnothing more', 'DAMAGED'],
])('%j is %s', (text, code) => expect(open(fromBinary(text))).rejects.toMatchObject({ code }));

test('pages inherit from their ancestors, and know their numbers', () => {
  const file = buildFile(
    writeObjects([
      '<< /Pages 2 0 R >>',
      '<< /Kids [3 0 R 5 0 R] /Count 2 /MediaBox [0 0 200 100] /Resources << /Mark 1 >> >>',
      '<< /Kids [4 0 R] /Count 1 /Rotate -90 >>',
      '<< /Type /Page >>',
      '<< /Type /Page /UserUnit 2 >>',
    ]),
  );
  expect(file.geometry(1)).toMatchObject({ width: 100, height: 200, rotation: 270 });
  expect(file.geometry(2)).toMatchObject({ width: 400, height: 200, rotation: 0 });
  expect([file.page(1).resources.number('Mark'), file.getPageNumber(file.page(2).dict)]).toEqual([1, 2]);
});

test.each([
  [0, [10, 170]],
  [90, [30, 10]],
  [180, [90, 30]],
  [270, [170, 90]],
])('Rotate %i and CropBox place a point', async (degrees, point) => {
  const entries = `/Rotate ${degrees} /CropBox [200 300 100 100]`;
  const model = await buildModel(onePage((page) => page.raw('110 130 m 120 130 l S'), { entries }));
  expect(round(model.points.subarray(0, 2))).toEqual(point);
});

test('a file on disk is read by range, without its images or later pages', async () => {
  const pdf = new TestPdf();
  for (const text of pageTexts(20)) {
    const scan = pdf.stream(new Uint8Array(2 ** 20), '/Subtype /Image /Width 1024 /Height 1024');
    pdf
      .page({ entries: `/Padding [${'1 '.repeat(20_000)}]` })
      .image(0, 0, 612, 792, scan)
      .text(text, 72, 72);
  }
  const source = createMemorySource(pdf.bytes());
  let bytesRead = 0;
  const read = (offset, length) => {
    bytesRead += length;
    return source.read(offset, length).slice();
  };
  const engines = await Engines.open({ ...source, bytes: null, read }, {}, new Budget());
  expect(getText(await engines.loadPage(2))).toBe('Page 2');
  expect(bytesRead).toBeLessThan(2 ** 19);
});
