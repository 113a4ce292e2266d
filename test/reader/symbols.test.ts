import { expect, test } from 'vitest';
import { onePage } from '../support/pdf.ts';
import { cmap, type0Font } from '../support/pdf-fonts.ts';
import { buildModel, getText, readAll } from './read.ts';

const buildFont = (name, entries = '', width = 500) =>
  `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /FirstChar 32 /Widths [${`${width} `.repeat(224)}] ${entries} >>`;
const withNames = (name, names, entries = '') => buildFont(name, `/Encoding << /Differences [${names}] >> ${entries}`);

/** A ToUnicode entry that maps the codes from 65 on to `text`. */
function buildToUnicode(pdf, text) {
  const entries = Array.from(
    text,
    (each, i) => `<${(65 + i).toString(16)}> <${each.charCodeAt(0).toString(16).padStart(4, '0')}>`,
  );
  return `/ToUnicode ${pdf.stream(cmap(`${entries.length} beginbfchar ${entries.join(' ')} endbfchar`))}`;
}

const show = (font, string) =>
  onePage((page, pdf) =>
    page
      .resource('Font', 'F', pdf.add(typeof font === 'function' ? font(pdf) : font))
      .raw(`BT /F 10 Tf 100 700 Td ${string} Tj ET`),
  );

const showMapped = (name, text) =>
  show((pdf) => buildFont(name, buildToUnicode(pdf, text)), `(${'ABCDEFGH'.slice(0, text.length)})`);

test.each([
  ['old-style digits', 'Minion', '\uf731\uf739\uf649\uf648', '1965'],
  ['small capitals', 'Minion', 'C\uf761\uf766\uf7e9', 'Café'],
  ['Thai mark variants', 'Angsana', 'บ\uf70bานป\uf701', 'บ้านปิ'],
  ['bracket pieces', 'CMEX10', '\uf8eb\uf8fe', '⎛⎭'],
  ['a clone of Symbol', 'KingsoftSign', '\uf0b4\uf02b\uf03d', '×+='],
  ['calligraphic capitals', 'STIXMathCalligraphy', '\ue23a', '𝒩'],
  ['radicals', 'Hei', '⻔⻅⻋⼈', '门见车人'],
])('%s become ordinary characters on either engine', async (_, name, mapped, expected) => {
  for (const engine of ['auto', 'pdfium'])
    expect(getText(await buildModel(showMapped(name, mapped), { engine }))).toBe(expected);
});

test('other private-use codes stay, with a warning unless they are icons', async () => {
  expect(await readAll(showMapped('Text', 'price \ue123'))).toEqual({
    texts: ['price \ue123'],
    warnings: ['UNMAPPED_GLYPHS'],
  });
  expect(await readAll(showMapped('FontAwesome', '\uf731'))).toEqual({ texts: ['\uf731'], warnings: [] });
});

test('private-use codes are decoded in a composite font', async () => {
  const font = (pdf) => type0Font(buildToUnicode(pdf, '\uf732'));
  expect(getText(await buildModel(show(font, '<0041>')))).toBe('2');
});

test.each([
  ["URW's Dingbats", buildFont('Dingbats'), '(37)', '✓✗'],
  [
    'Symbol with a ToUnicode map that repeats its codes',
    (pdf) => buildFont('Symbol', buildToUnicode(pdf, 'ABCD')),
    '(C)',
    'Χ',
  ],
  ['a known pi font', buildFont('AdvP7DA6'), '(,26Q)', '<−±\ufffd'],
  ['Greek letters under Latin names', buildFont('AdvPSMP13'), '(alx)', 'αμω'],
  ['mathematical symbols', withNames('AdvP4C4E74', '65 /onequarter /thorn /C0 /C20 /eth /C138'), '(ABCDEF)', '=+−≤(]'],
  [
    'mathematical symbols in a font of unknown name',
    withNames('AdvP123', '65 /onequarter /C6', '/FontDescriptor << /CharSet (/onequarter/C6) >>'),
    '(AB)',
    '=±',
  ],
  ['a text font of the same typesetter', withNames('AdvP123', '65 /onequarter'), '(Aa,2)', '¼a,2'],
  ['a comma as wide as a sign', buildFont('AdvP123', '', 833), '(,)', '\ufffd'],
  [
    "Linotype's numbered names",
    withNames('MathematicalPi-One', '65 /H11002 /H9262 /H11350 /H11999'),
    '(ABCD)',
    '−μ≥\ufffd',
  ],
  ['Thai glyph names', withNames('Norasi', '161 /ThaiCharacterKoKai 139 /ThaiCharacterMaiEk'), '<a18b>', 'ก่'],
  ['unknown descriptive names', withNames('Text', '161 /LaoLetterKo'), '<a1>', '\ufffd'],
])('%s', async (_, font, string, expected) => {
  expect(getText(await buildModel(show(font, string)))).toBe(expected);
});

test('control codes that draw nothing are blank', async () => {
  const bytes = onePage((page) => page.raw('BT /Helvetica 10 Tf 72 700 Td (Item\\tCo\\000unt\\r\\n) Tj ET'));
  expect(await readAll(bytes)).toEqual({ texts: ['Item Count'], warnings: [] });
});

test('a control code that a subset gives to a glyph is unmapped', async () => {
  const font = (pdf) =>
    `<< /Type /Font /Subtype /TrueType /BaseFont /Text /FirstChar 9 /Widths [500 500] /FontDescriptor << /Flags 4 /FontFile2 ${pdf.stream('')} >> >>`;
  expect(getText(await buildModel(show(font, '<090a>')))).toBe('\ufffd\ufffd');
});
