// Text is hidden only with proof, and always where there is proof, by either engine.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { StackingIndex } from '../../src/analysis/graphics/stacking-index.ts';
import { open } from '../../src/index.ts';
import { intersects } from '../../src/model/box.ts';
import { readAll } from '../reader/read.ts';
import { onePage } from '../support/pdf.ts';

/** Its ink spans x from 100 to about 134, and y from 600 to 607. */
const TEXT = 'BT /Helvetica 10 Tf 100 600 Td (Sample) Tj ET';
const WHITE_TEXT = `q 1 g ${TEXT} Q`;
const BOX = '90 590 60 25 re';
const IMAGE_MATRIX = '60 0 0 25 90 590 cm';
const ELLIPSE = '85 603 m 85 622 150 622 150 603 c 150 584 85 584 85 603 c';
const repeat = (count, build) => Array.from({ length: count }, (_, i) => build(i)).join(' ');

function addResources(page, pdf) {
  const tint = (from, to) => `<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [${from}] /C1 [${to}] >>`;
  const lab = '[/Lab << /WhitePoint [0.96 1 0.82] /Range [-128 127 -128 127] >>]';
  const labProfile = pdf.stream('', `/N 3 /Alternate ${lab} /Range [0 100 -128 127 -128 127]`);
  const grey = '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8';
  const type3 = (procedure) =>
    pdf.add(`<< /Type /Font /Subtype /Type3 /FontBBox [0 0 700 700] /FontMatrix [0.001 0 0 0.001 0 0] /FirstChar 76
/LastChar 76 /Widths [700] /Encoding << /Differences [76 /L] >> /CharProcs << /L ${pdf.stream(procedure)} >> >>`);
  for (const mode of ['Difference', 'Color', 'Multiply']) page.resource('ExtGState', mode, `<< /BM /${mode} >>`);
  page
    .resource('ExtGState', 'NoFill', '<< /ca 0 >>')
    .resource('ColorSpace', 'LabSpot', `[/Separation /Red ${lab} ${tint('100 0 0', '44 66 37')}]`)
    .resource('ColorSpace', 'IccSpot', `[/Separation /Red [/ICCBased ${labProfile}] ${tint('100 0 0', '44 66 37')}]`)
    .resource('ColorSpace', 'None', `[/Separation /None /DeviceGray ${tint(1, 0)}]`)
    .resource('XObject', 'Opaque', pdf.stream('\0', grey))
    .resource('XObject', 'FullAlpha', pdf.stream('\0', `${grey} /SMask ${pdf.stream('\xff', grey)}`))
    .resource('XObject', 'HalfAlpha', pdf.stream('\0', `${grey} /SMask ${pdf.stream('\x80', grey)}`))
    .resource('Font', 'Colored', type3('700 0 d0 1 0 0 rg 0 0 500 700 re f'))
    .resource('Font', 'Stencil', type3('700 0 0 0 700 700 d1 0 0 500 700 re f'));
}

const buildPdf = (content) => onePage((page, pdf) => addResources(page.raw(content), pdf));
const drawStencil = (data) => `q ${IMAGE_MATRIX} BI /W 1 /H 1 /IM true /BPC 1 /F /AHx ID ${data}> EI Q`;

describe.each(['auto', 'pdfium'])('engine %s', (engine) => {
  const readText = async (content) => (await readAll(buildPdf(content), { engine })).texts[0];

  test.each([
    ['two abutting rectangles', '90 590 60 13 re f 90 603 60 12 re f'],
    ['two triangles', '90 590 m 150 590 l 150 615 l f 90 590 m 90 615 l 150 615 l f'],
    ['an L-shaped polygon', '90 615 m 300 615 l 300 595 l 95 595 l 95 500 l 90 500 l f'],
    ['an ellipse', `${ELLIPSE} f`],
    ['a thick polyline', '1 J 1 j 14 w 98 603 m 110 604 l 120 602 l 136 603 l S'],
    ['a thick curve', '16 w 90 603 m 110 606 130 600 150 603 c S'],
    ['a square cap', '2 J 40 w 115 603 m 120 603 l S'],
    ['a stencil mask', drawStencil('00')],
    ['an image', `${IMAGE_MATRIX} /Opaque Do`],
    ['a rotated image', '60 60 -60 60 117 543 cm /Opaque Do'],
    ['an image with an opaque soft mask', `${IMAGE_MATRIX} /FullAlpha Do`],
    ['a Lab spot colour', `/LabSpot cs 1 scn ${BOX} f`],
    ['a box with many outlines over it', `${BOX} f 3 w ${repeat(20, (i) => `${80 - i} 580 90 50 re S`)}`],
  ])('text under %s is hidden', async (_, cover) => {
    expect(await readText(`${TEXT} ${cover}`)).toBe('');
  });

  test.each([
    ['a ring', `${ELLIPSE} 50 550 150 100 re f*`],
    ['hatching', `${repeat(25, (i) => `90 ${590 + i} 60 0.5 re`)} f`],
    ['a dashed line', '[2 2] 0 d 16 w 90 603 m 150 603 l S'],
    ['a stretched thin line', '400 0 0 1 0 0 cm 1 w 0 603 m 1 603 l S'],
    ['an empty stencil mask', drawStencil('ff')],
    ['a translucent image', `${IMAGE_MATRIX} /HalfAlpha Do`],
    ['a blended image', `/Multiply gs ${IMAGE_MATRIX} /Opaque Do`],
    ['the colorant None', `/None cs 1 scn ${BOX} f`],
  ])('text under %s is kept', async (_, cover) => {
    expect(await readText(`${TEXT} ${cover}`)).toBe('Sample');
  });

  test.each([
    ['with only its stroke opaque', `/NoFill gs 2 Tr ${TEXT}`],
    ['in white with a black stroke', `2 Tr ${WHITE_TEXT}`],
    ['in white, blended by Difference', `1 g ${BOX} f /Difference gs ${TEXT}`],
    ['in white under a Color blend', `${WHITE_TEXT} /Color gs 1 0 0 rg ${BOX} f`],
    ['in white on thin strokes', `1.2 w ${repeat(25, (i) => `90 ${590 + i} m 150 ${590 + i} l S`)} ${WHITE_TEXT}`],
    ['in white on thin black fills', `${repeat(25, (i) => `90 ${590 + i} 60 1 re f`)} ${WHITE_TEXT}`],
    ['in white on an ellipse', `${ELLIPSE} f ${WHITE_TEXT}`],
    ['in a spot colour over a Lab profile', `/IccSpot cs 1 scn ${TEXT}`],
  ])('text %s is kept', async (_, content) => {
    expect(await readText(content)).toBe('Sample');
  });

  test.each([
    ['in white across a rule', `90 603 m 150 603 l S ${WHITE_TEXT}`],
    ['in white inside a thick border', `4 w 50 550 150 100 re S ${WHITE_TEXT}`],
    ['in white with a white stroke', `1 G 2 Tr ${WHITE_TEXT}`],
    ['in white, blended by Multiply', `/Multiply gs ${WHITE_TEXT}`],
    ['in black on a black ellipse', `${ELLIPSE} f ${TEXT}`],
    ['in the colorant None', `/None cs 1 scn ${TEXT}`],
  ])('text %s is hidden', async (_, content) => {
    expect(await readText(content)).toBe('');
  });

  test('a white digit is kept on a black disc, and white text over body text is not', async () => {
    const disc = 'BT /ZapfDingbats 24 Tf 100 600 Td (l) Tj 1 g /Helvetica 12 Tf 6 4 Td (7) Tj ET';
    expect(await readText(disc)).toContain('7');
    expect(await readText(`${TEXT} 1 g BT /Helvetica 2 Tf 101 602 Td (ignore this) Tj ET`)).toBe('Sample');
  });

  test('a Type 3 glyph that sets its own colour ignores a white fill', async () => {
    expect(await readText('1 g BT /Colored 10 Tf 100 600 Td (LLL) Tj ET')).toBe('LLL');
    expect(await readText('1 g BT /Stencil 10 Tf 100 600 Td (LLL) Tj ET')).toBe('');
  });
});

test.each([
  [`/Mask gs ${BOX} f`, 'Sample'],
  ['/Mask gs 90 590 20 25 re f 110 590 40 25 re f', 'Sample'],
  [`/Mask gs ${IMAGE_MATRIX} /Opaque Do`, 'Sample'],
  ['/Mask gs 300 300 60 25 re f', ''],
  [`q /Mask gs Q ${BOX} f`, ''],
])('text in a soft mask shows where paint goes through it: %s', async (content, expected) => {
  const bytes = onePage((page, pdf) => {
    const fonts = `/Resources << /Font << /Helvetica ${pdf.font('Helvetica')} >> >>`;
    const group = pdf.stream(WHITE_TEXT, `/Subtype /Form /BBox [0 0 612 792] /Group << /S /Transparency >> ${fonts}`);
    addResources(page.resource('ExtGState', 'Mask', `<< /SMask << /S /Luminosity /G ${group} >> >>`).raw(content), pdf);
  });
  expect((await readAll(bytes)).texts[0]).toBe(expected);
});

describe.each(['grey', 'jpeg'])('an opaque %s picture of text', (format) => {
  test.each([
    ['Annual review', 'Annual review'],
    ['REDACTED', ''],
    ['Withheld by law', ''],
    ['XXXXXXXXX', ''],
  ])('that reads "%s" leaves "%s"', async (pictured, expected) => {
    const region = { x0: 68, top: 80, x1: 220, bottom: 108 };
    await using original = await open(onePage((page) => page.text(pictured, 72, 100, { size: 20 })));
    const { width, height, data } = await (await original.page(1)).render({ region, scale: 3, format });
    const encoding = format === 'jpeg' ? '/DeviceRGB /Filter /DCTDecode' : '/DeviceGray';
    const entries = `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace ${encoding}`;
    const bytes = onePage((page, pdf) =>
      page.text('Annual review', 72, 100, { size: 20 }).image(68, 80, 220, 108, pdf.stream(data, entries)),
    );
    expect((await readAll(bytes)).texts[0]).toBe(expected);
  });
});

test('StackingIndex finds what a linear search finds', () => {
  const length = fc.nat(300);
  const box = fc.tuple(length, length, length, length).map(([x, y, width, height]) => ({
    x0: x - 20,
    top: y - 20,
    x1: x - 20 + width / 4,
    bottom: y - 20 + height / 4,
  }));
  return fc.assert(
    fc.property(
      fc.array(box, { maxLength: 100, size: 'max' }),
      box,
      fc.nat(50),
      fc.nat(100),
      (boxes, area, min, end) => {
        const items = boxes.map((item, order) => ({ ...item, order }));
        const expected = items.findLast((item) => item.order >= min && item.order < end && intersects(item, area));
        expect(new StackingIndex(items).findTopmost(area, min, end)).toBe(expected ?? null);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
