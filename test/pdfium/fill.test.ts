import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { open } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';
import { utf16Hex, withJapaneseFont, withMappedFont } from './fonts.ts';

const read = async (bytes, options = {}) => (await open(bytes, { engine: 'pdfium', ...options })).page(1);
const near = ({ x0, top, x1, bottom }, digits = 1) =>
  Object.fromEntries(Object.entries({ x0, top, x1, bottom }).map(([side, at]) => [side, expect.closeTo(at, digits)]));

test('words lie where the reader puts them, at any size, angle and page rotation', async () => {
  const layout = fc.record({
    font: fc.constantFrom('Helvetica', 'Times-Italic', 'Courier-Bold'),
    size: fc.integer({ min: 6, max: 20 }),
    angle: fc.constantFrom(0, 90, 180, 270, 30),
    rotate: fc.constantFrom(0, 90, 180, 270),
  });
  const property = fc.property(layout, async ({ rotate, ...style }) => {
    const entries = `/Rotate ${rotate} /CropBox [20 30 600 700]`;
    const bytes = onePage((page) => page.text('A jiffy of half-life', 300, 400, style), { entries });
    const [ours, readers] = [await read(bytes), await read(bytes, { engine: 'auto' })];
    expect([ours.engine, readers.engine]).toEqual(['pdfium', 'reader']);
    expect(ours.words()).toMatchObject(readers.words().map((word) => ({ ...word, ...near(word) })));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a hyphen that ends a line is a hyphen', async () => {
  const page = await read(onePage((page) => page.lines(['some extra-', 'ordinary words'], 72, 100)));
  expect(page.words().map(({ text }) => text)).toEqual(['some', 'extra-', 'ordinary', 'words']);
});

test('right-to-left text, ligatures and astral characters come back whole', async () => {
  const bytes = onePage((page, pdf) =>
    withMappedFont(page, pdf, { a: 'א', b: 'ב', c: 'ג', d: 'ffi', e: '𝐀' }).raw(
      'BT /Mapped 12 Tf 72 700 Td (cba \\(ab\\) ac) Tj 0 -50 Td (od e) Tj ET',
    ),
  );
  const [ours, readers] = [await read(bytes), await read(bytes, { engine: 'auto' })];
  expect(ours.lines().map(({ text }) => text)).toEqual(['גא (בא) אבג', 'offi 𝐀']);
  expect(ours.text()).toBe(readers.text());
});

test('vertical writing runs down the page, centred on the pen', async () => {
  const show = `BT /CJK 20 Tf 300 692 Td ${utf16Hex('日本語')} Tj ET`;
  const [word] = (await read(onePage((page) => withJapaneseFont(page, 'V').raw(show)))).words();
  expect(word).toMatchObject({ text: '日本語', ...near({ x0: 289.2, top: 100, x1: 310.8, bottom: 160 }) });
});

test('nested forms pass on their matrix, clip, colour and marked content', async () => {
  const bytes = onePage((page, pdf) => {
    const resources = `/Resources << /Font << /F ${pdf.font('Helvetica')} >> >>`;
    const content = 'BT /F 10 Tf 0 10 Td (in) Tj 200 0 Td (out) Tj ET 0 0 20 5 re f';
    const inner = pdf.stream(content, `/Subtype /Form /BBox [0 0 50 50] /Matrix [2 0 0 2 0 0] ${resources}`);
    const outer = pdf.stream(
      '1 0 0 1 10 0 cm /I Do',
      `/Subtype /Form /BBox [0 0 600 600] /Resources << /XObject << /I ${inner} >> >>`,
    );
    page.resource('XObject', 'O', outer).raw('/P << /MCID 7 >> BDC 1 0 0 rg 1 0 0 1 100 92 cm /O Do EMC');
  });
  const [ours, readers] = [await read(bytes), await read(bytes, { engine: 'auto' })];
  expect(ours.text()).toBe('in');
  expect(ours.chars()[0]).toMatchObject({ x0: 110, size: 20, color: '#ff0000' });
  expect(ours.chars()).toMatchObject(readers.chars().map(({ run: _, ...char }) => char));
  expect(ours.paths()).toMatchObject([{ x0: 110, top: 690, x1: 150, bottom: 700 }]);
});

test('a gradient is not taken for white', async () => {
  const shading =
    '<< /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 600 0] /Function << /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 1] /C1 [1 0 0] >> >>';
  const bytes = onePage((page) =>
    page
      .resource('Pattern', 'P', `<< /PatternType 2 /Shading ${shading} >>`)
      .resource('Shading', 'S', shading)
      .raw('/Pattern cs /P scn BT /Helvetica 12 Tf 72 700 Td (filled) Tj ET 0 590 600 30 re f')
      .raw('q /Pattern CS /P SCN BT 1 Tr /Helvetica 12 Tf 72 650 Td (stroked) Tj ET Q')
      .raw('q 0 490 600 30 re W n /S sh Q')
      .raw('1 g BT /Helvetica 12 Tf 72 600 Td (pattern) Tj 0 -100 Td (shading) Tj 0 -100 Td (white) Tj ET'),
  );
  const page = await read(bytes);
  expect(page.words().map(({ text }) => text)).toEqual(['filled', 'stroked', 'pattern', 'shading']);
  expect(page.chars().filter(({ text }) => text === 'f' || text === 'k')).toMatchObject([
    { color: null },
    { color: null },
  ]);
});

test('ActualText covers all that it replaces', async () => {
  const content = 'BT /Helvetica 12 Tf 72 700 Td (a) Tj /Span << /ActualText (bc) >> BDC (MM) Tj (MM) Tj EMC (d) Tj ET';
  expect((await read(onePage((page) => page.raw(content)))).text()).toBe('abcd');
});

test('tight boxes follow the outline, and are loose where the font is missing', async () => {
  const bytes = onePage((page) =>
    withJapaneseFont(page)
      .text('.T', 72, 100, { size: 20 })
      .raw(`BT /CJK 20 Tf 72 500 Td ${utf16Hex('日')} Tj ET`),
  );
  const [dot, capital, missing] = (await read(bytes, { boxes: 'tight' }))
    .chars()
    .map(({ top, bottom }) => bottom - top);
  expect(dot).toBeLessThan(3);
  expect(capital).toBeCloseTo(14.4, 0);
  expect(missing).toBeGreaterThan(19);
});
