import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';
import { expect, onTestFinished, test } from 'vitest';
import { encodePng } from '../../src/engines/render/png.ts';
import { open } from '../../src/index.ts';
import { crc32 as computeWebCrc32 } from '../../src/platform/web/deflate.ts';
import { japaneseFont, utf16Hex, withJapaneseFont } from '../pdfium/fonts.ts';
import { onePage, textString } from '../support/pdf.ts';
import { squareFont } from './font.ts';

const RED = [255, 0, 0, 255];
const WHITE = [255, 255, 255, 255];
const getPage = async (draw, entries = '', options = {}) =>
  (await open(onePage(draw, { width: 100, height: 50, entries }), options)).page(1);
const redCorner = (page) => page.fill(0, 0, 10, 10, [1, 0, 0]);
const pixel = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const darkPixels = ({ data }) => data.filter((value) => value < 128).length;

test('every format holds the same picture', async () => {
  const page = await getPage(redCorner);
  const rgba = await page.render({ format: 'rgba', background: '#0000ff' });
  expect(rgba).toMatchObject({ width: 200, height: 100, scale: 2, warnings: [] });
  expect([pixel(rgba, 5, 5), pixel(rgba, 50, 50)]).toEqual([RED, [0, 0, 255, 255]]);
  const bgra = await page.render({ format: 'bgra', background: '#0000ff' });
  expect([pixel(bgra, 5, 5), pixel(bgra, 50, 50)]).toEqual([[0, 0, 255, 255], RED]);
  const grey = await page.render({ format: 'grey', scale: 1.01 });
  expect([grey.data.length, grey.data[0], grey.data.at(-1)]).toEqual([101 * 51, 76, 255]);
  const png = decode((await page.render({ background: 'transparent' })).data, { checkCrc: true });
  expect([pixel(png, 5, 5), pixel(png, 50, 50)[3]]).toEqual([RED, 0]);
  const [red, green] = pixel(jpeg.decode((await page.render({ format: 'jpeg', dpi: 144 })).data), 5, 5);
  expect(red - green).toBeGreaterThan(240);
});

test('a PNG gives back any pixels', async () => {
  const rows = fc.array(fc.uint8Array({ minLength: 12, maxLength: 12 }), { minLength: 1 });
  const property = fc.property(rows, async (bytes) => {
    const data = Uint8Array.from(bytes.flatMap((row) => [...row]));
    data[3] = 0;
    expect(decode(await encodePng({ width: 3, height: bytes.length, channels: 4, data })).data).toEqual(data);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each([
  [0, 20, 30, 0, 0],
  [90, 30, 20, 29, 0],
  [180, 20, 30, 19, 29],
  [270, 30, 20, 0, 19],
])('a region rotated by %i', async (rotate, width, height, x, y) => {
  const page = await getPage((page) => page.fill(30, 10, 32, 12, [1, 0, 0]));
  const picture = await page.crop({ x0: 30, top: 10, x1: 50, bottom: 40 }).render({ format: 'rgba', scale: 1, rotate });
  expect(picture).toMatchObject({ width, height });
  expect([pixel(picture, x, y), pixel(picture, 10, 10)]).toEqual([RED, WHITE]);
});

test('a box on the page is the same position in the picture, whatever the CropBox, Rotate and UserUnit', async () => {
  const page = await getPage(
    (page) => page.fill(30, 10, 40, 20, [1, 0, 0]),
    '/CropBox [20 5 90 45] /Rotate 90 /UserUnit 2',
  );
  const picture = await page.render({ format: 'rgba', scale: 1, region: page.paths()[0] });
  expect([...picture.data]).toEqual(Array(400).fill(RED).flat());
});

test('annotations and field values are drawn unless turned off', async () => {
  const page = await getPage((page, pdf) => {
    page.annotation('/Subtype /Square /Rect [0 40 10 50] /IC [1 0 0] /C [1 0 0] /F 4');
    const field = page.annotation(
      '/Subtype /Widget /FT /Tx /T (a) /V (MM) /DA (/H 30 Tf 1 0 0 rg) /Rect [20 5 90 45] /F 4',
    );
    pdf.catalog = `/AcroForm << /Fields [${field}] /DR << /Font << /H ${pdf.font('Helvetica-Bold')} >> >> >>`;
  });
  const hasRed = async (x0, x1, options) => {
    const { data } = await page.render({ format: 'rgba', region: { x0, top: 0, x1, bottom: 50 }, ...options });
    return new Uint32Array(data.buffer).includes(0xff0000ff);
  };
  const drawn = async (options) => [await hasRed(0, 15, options), await hasRed(15, 100, options)];
  expect(await drawn({})).toEqual([true, true]);
  expect(await drawn({ annotations: false })).toEqual([false, true]);
  expect(await drawn({ forms: false })).toEqual([true, false]);
});

test('a font that is not embedded comes from bytes or a directory, or is reported', async () => {
  const page = await getPage((page) => withJapaneseFont(page).raw(`BT /CJK 20 Tf 10 10 Td ${utf16Hex('日本')} Tj ET`));
  const directory = mkdtempSync(join(tmpdir(), 'fonts-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, 'broken.ttf'), 'not a font');
  writeFileSync(join(directory, 'other.ttf'), squareFont('語'));
  writeFileSync(join(directory, 'square.ttf'), squareFont('日本'));
  const draw = (fonts) => page.render({ format: 'grey', scale: 1, systemFonts: false, fonts });
  for (const source of [directory, squareFont('日本')]) {
    const picture = await draw([source]);
    expect([darkPixels(picture), picture.warnings]).toEqual([2 * 16 * 16, []]);
  }
  const blank = await draw([]);
  expect(darkPixels(blank)).toBe(0);
  expect(blank.warnings).toMatchObject([{ code: 'FONT_MISSING', page: 1 }]);
  await expect(draw([join(directory, 'missing')])).rejects.toMatchObject({ code: 'BAD_OPTION' });
});

test('the text of an annotation finds a stand-in', async () => {
  const page = await getPage((page, pdf) => {
    const entries = `/Subtype /Form /BBox [0 0 100 50] /Resources << /Font << /CJK ${japaneseFont()} >> >>`;
    const appearance = pdf.stream(`BT /CJK 20 Tf 10 10 Td ${utf16Hex('日')} Tj ET`, entries);
    page.annotation(`/Subtype /FreeText /Contents ${textString('日')} /Rect [0 0 100 50] /AP << /N ${appearance} >>`);
  });
  expect(
    darkPixels(await page.render({ format: 'grey', scale: 1, systemFonts: false, fonts: [squareFont('日')] })),
  ).toBe(256);
});

test('Cyrillic in a standard font finds a stand-in', async () => {
  const font =
    '<< /Type /Font /Subtype /Type1 /BaseFont /Arial-BoldMT /FirstChar 65 /Widths [1000] /Encoding << /Differences [65 /afii10024] >> >>';
  const page = await getPage((page) => page.resource('Font', 'C', font).raw('BT /C 20 Tf 10 10 Td (A) Tj ET'));
  expect(
    darkPixels(await page.render({ format: 'grey', scale: 1, systemFonts: false, fonts: [squareFont('Ж')] })),
  ).toBe(256);
});

test('a render that is too large is refused, and the next one works', async () => {
  const page = await getPage(redCorner);
  await expect(page.render({ dpi: 100_000 })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  const unlimited = await getPage(redCorner, '', { limits: { pixels: Infinity } });
  for (const scale of [400, 464, 1e5])
    await expect(unlimited.render({ scale })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(pixel(await unlimited.render({ format: 'rgba' }), 0, 0)).toEqual(RED);
});

test.each([
  { dpi: 0 },
  { scale: Number.NaN },
  { scale: 1, dpi: 72 },
  { rotate: 45 },
  { format: 'gif' },
  { quality: 0 },
  { background: 'red' },
  { background: 'transparent', format: 'jpeg' },
  { region: { x0: 200, top: 0, x1: 300, bottom: 9 } },
])('%j is a bad option', async (options) => {
  await expect((await getPage(redCorner)).render(options)).rejects.toMatchObject({ code: 'BAD_OPTION' });
});

const slow = (page) => page.raw('0 0 m 100 50 l 100 0 l f\n'.repeat(100_000));

test('an abort or a close stops a long render', async () => {
  const stopper = new AbortController();
  const rendering = (await getPage(slow, '', { signal: stopper.signal })).render({ scale: 10 });
  setTimeout(() => stopper.abort(), 100);
  await expect(rendering).rejects.toMatchObject({ code: 'ABORTED' });
  const pdf = await open(onePage(slow));
  const cut = (await pdf.page(1)).render({ scale: 8 });
  setTimeout(() => pdf.close(), 100);
  await expect(cut).rejects.toMatchObject({ code: 'CLOSED' });
});

test("the web build's CRC-32 equals zlib's", async () => {
  await fc.assert(
    fc.property(fc.uint8Array(), (bytes) => computeWebCrc32(bytes) === crc32(bytes)),
    { seed: 1 },
  );
});
