import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { onePage } from '../support/pdf.ts';
import { buildModel, getText, readAll } from './read.ts';

const FONTS = ['Helvetica', 'Times-Bold', 'Times-Roman', 'Times-Italic', 'Courier'];
const SAME_PT = 0.1;

const level = fc.constantFrom(0, 0.2, 1);
const line = fc.record({
  text: fc.stringMatching(/^[A-Za-z0-9éß]{1,8}$/),
  font: fc.constantFrom(...FONTS),
  size: fc.integer({ min: 6, max: 30 }),
  angle: fc.constantFrom(0, 0, 90, 180, 270),
  color: fc.tuple(level, level, level),
  state: fc.constantFrom('', '1.5 Tc', '80 Tz', '3 Ts', '3 Tr'),
});
const pageEntries = fc.constantFrom('', '/Rotate 90', '/Rotate 180 /CropBox [20 30 600 700]', '/UserUnit 2');

/** Exact facts, and measures that may differ a little. */
function summary({ glyphs, runs, paths, images }) {
  const [facts, measures] = [[], []];
  for (let i = 0; i < glyphs.count; i++) {
    const { frame, baseline, size, style } = runs[glyphs.run[i]];
    facts.push([glyphs.code[i], frame.angle, style.color, style.renderMode, style.font.bold, style.font.italic]);
    // PDFium does not tell the advance of a glyph that leans over it.
    measures.push(glyphs.start[i], style.font.italic ? 0 : glyphs.stop[i], baseline, size);
  }
  for (const { x0, top, x1, bottom, order, style } of [...paths, ...images]) {
    facts.push([order, style?.fill, style?.stroke]);
    measures.push(x0, top, x1, bottom);
  }
  return { facts, measures };
}

test('the reader and PDFium fill the same page model', () =>
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 5 }), pageEntries, async (lines, entries) => {
      const bytes = onePage(
        (page) => {
          page.raw('0.9 0 0 0.8 10 20 cm').image(10, 10, 40, 60);
          for (const [i, { text, ...options }] of lines.entries())
            page
              .text(text, 150 + 60 * i, 200 + 90 * i, options)
              .rule(50, 90 * i, 300, 90 * i)
              .fill(9, 9 * i, 20, 99, options.color);
        },
        { entries },
      );
      const [ours, theirs] = [await buildModel(bytes), await buildModel(bytes, { engine: 'pdfium' })];
      expect([ours.engine, theirs.engine]).toEqual(['reader', 'pdfium']);
      const [a, b] = [summary(ours), summary(theirs)];
      expect(a.facts).toEqual(b.facts);
      expect(Math.max(...a.measures.map((value, i) => Math.abs(value - b.measures[i])))).toBeLessThan(SAME_PT);
    }),
    { seed: 1, numRuns: 25 },
  ));

test.each([
  [
    'a rare glyph name',
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [65 /Zhecyrillic] >> >>',
    '(AB)',
    'ЖB',
  ],
  ['a font with no widths', '<< /Type /Font /Subtype /Type1 /BaseFont /Unknown >>', '(ab)', 'ab'],
])('a page with %s goes to PDFium', async (_, font, string, text) => {
  const model = await buildModel(
    onePage((page, pdf) => page.resource('Font', 'F', pdf.add(font)).raw(`BT /F 10 Tf 99 99 Td ${string} Tj ET`)),
  );
  expect([model.engine, getText(model)]).toEqual(['pdfium', text]);
});

const filled = onePage((page) => {
  page.text('Name', 72, 100);
  page.annotation(`/Subtype /Widget /FT /Tx /T (name) /V (Ada) /Rect ${page.rectangle(110, 88, 200, 104)}`);
});

test('field values show on either engine', async () => {
  for (const engine of ['auto', 'pdfium']) expect((await readAll(filled, { engine })).texts[0]).toMatch(/^Name\s+Ada$/);
});

test('tight boxes cover the glyphs of annotations too', async () => {
  const { glyphs } = await buildModel(filled, { boxes: 'tight' });
  const getHeight = (glyph) => glyphs.tight[4 * glyph + 3] - glyphs.tight[4 * glyph + 1];
  expect(glyphs.tight).toHaveLength(4 * 'NameAda'.length);
  expect(getHeight(1)).toBeLessThan(getHeight(0));
  expect(getHeight(6)).toBeGreaterThan(0);
});
