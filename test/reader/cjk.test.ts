import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { onePage } from '../support/pdf.ts';
import { cmap, type0Font } from '../support/pdf-fonts.ts';
import { buildModel, getStarts, getText, readAll, round } from './read.ts';

const buildFont = (encoding, ordering, entries = '') =>
  type0Font(
    `/Encoding ${encoding}`,
    `/CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >> /FontDescriptor << /Flags 4 >> ${entries}`,
  );

const showHex = (font, hex, state = '') =>
  onePage((page, pdf) =>
    page
      .resource('Font', 'F', pdf.add(typeof font === 'function' ? font(pdf) : font))
      .raw(`BT /F 10 Tf ${state} 100 700 Td <${hex}> Tj ET`),
  );

test.each([
  ['90ms-RKSJ-H', 'Japan1', '4182a0b193fa', 'Aあｱ日'],
  ['90ms-RKSJ-V', 'Japan1', '93fa8141815b', '日、ー'],
  ['EUC-H', 'Japan1', 'c6fc8eb1', '日ｱ'],
  ['H', 'Japan1', '467c', '日'],
  ['UniJIS-UTF16-H', 'Japan1', '65e5d842df9f0041', '日𠮟A'],
  ['UniJIS-UTF8-H', 'Japan1', '41e697a5f0a0ae9f', 'A日𠮟'],
  ['UniJIS-UTF32-H', 'Japan1', '000065e500020b9f', '日𠮟'],
  ['Identity-H', 'Japan1', '034b', 'あ'],
  ['GBK-EUC-H', 'GB1', 'd6d041cec4', '中A文'],
  ['GBK2K-H', 'GB1', 'd6d08139ee39d6d0', '中㐀中'],
  ['ETen-B5-H', 'CNS1', 'a4a4a4e5', '中文'],
  ['KSCms-UHC-H', 'Korea1', 'c7d1b1db8141', '한글갂'],
  ['UniAKR-UTF16-H', 'KR', 'd55c', '한'],
])('the reader decodes %s over Adobe-%s', async (name, ordering, hex, expected) => {
  const model = await buildModel(showHex(buildFont(`/${name}`, ordering), hex));
  expect([model.engine, getText(model)]).toEqual(['reader', expected]);
});

test.each([
  ['EUC-H', 'Japan1', 'euc-jp', 0xb0, 0xce],
  ['GBK-EUC-H', 'GB1', 'gbk', 0xb0, 0xd6],
  ['B5pc-H', 'CNS1', 'big5', 0xa4, 0xc5],
  ['KSC-EUC-H', 'Korea1', 'euc-kr', 0xb0, 0xc8],
])('%s agrees with TextDecoder', (name, ordering, label, min, max) => {
  const code = fc.tuple(fc.integer({ min, max }), fc.integer({ min: 0xa1, max: 0xfe }));
  return fc.assert(
    fc.asyncProperty(fc.array(code, { minLength: 40, maxLength: 40 }), async (codes) => {
      const bytes = Uint8Array.from(codes.flat());
      const model = await buildModel(showHex(buildFont(`/${name}`, ordering), bytes.toHex()));
      expect(getText(model)).toBe(new TextDecoder(label).decode(bytes));
    }),
    { seed: 1, numRuns: 5 },
  );
});

test('widths are looked up by CID, and word spacing applies to the one-byte space', async () => {
  const font = buildFont('/90ms-RKSJ-H', 'Japan1', '/W [231 389 500 843 [800]]');
  const model = await buildModel(showHex(font, '412082a0412082a041', '3 Tw'));
  expect(getStarts(model)).toEqual([100, 105, 113, 121, 126, 134, 142]);
});

test('a Unicode CMap selects the CIDs of its own variant', async () => {
  const getAdvances = async (name) => {
    const { glyphs } = await buildModel(
      showHex(buildFont(name, 'Japan1', '/W [34 [700] 264 [500] 843 [800]]'), '00413042'),
    );
    return round(glyphs.stop.map((stop, index) => stop - glyphs.start[index]));
  };
  expect(await getAdvances('/UniJIS-UCS2-H')).toEqual([7, 8]);
  expect(await getAdvances('/UniJIS-UCS2-HW-H')).toEqual([5, 8]);
});

test('an embedded CMap maps to a known collection, and may extend a predefined CMap', async () => {
  const embed = (sections) => (pdf) => buildFont(pdf.stream(cmap(sections)), 'Japan1');
  const standalone = embed(
    '1 begincodespacerange <00> <ff> endcodespacerange 1 begincidrange <01> <03> 34 endcidrange',
  );
  const extending = embed('/90ms-RKSJ-H usecmap 1 begincidchar <82a2> 843 endcidchar');
  expect(getText(await buildModel(showHex(standalone, '010203')))).toBe('ABC');
  expect(getText(await buildModel(showHex(extending, '4182a282a4')))).toBe('Aあう');
});

test('a simple font with a Chinese system name shows GBK codes', async () => {
  const model = await buildModel(showHex('<< /Type /Font /Subtype /TrueType /BaseFont /#CB#CE#CC#E5 >>', 'd6d041cec4'));
  expect([model.engine, getText(model), getStarts(model)]).toEqual(['reader', '中A文', [100, 110, 115]]);
});

test('a field appearance in a predefined CMap is read', async () => {
  const bytes = onePage((page, pdf) => {
    const resources = `/Resources << /Font << /F ${buildFont('/UniGB-UCS2-H', 'GB1')} >> >>`;
    const appearance = pdf.stream(
      'BT /F 10 Tf 2 4 Td <4e2d6587> Tj ET',
      `/Subtype /Form /BBox [0 0 90 16] ${resources}`,
    );
    page.annotation(`/Subtype /Widget /FT /Tx /T (a) /AP << /N ${appearance} >> /Rect [100 100 190 116]`);
  });
  expect((await readAll(bytes)).texts).toEqual(['中文']);
});
