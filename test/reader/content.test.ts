import { describe, expect, test } from 'vitest';
import { CLOSE, CURVE, LINE, MOVE, UNKNOWN_COLOR } from '../../src/model/page.ts';
import { textString } from '../support/pdf.ts';
import { draw, getStarts, getText, round, run } from './read.ts';

const form = (pdf, content, entries = '') => pdf.stream(content, `/Subtype /Form /BBox [0 0 612 792] ${entries}`);

describe('text', () => {
  // Every glyph of Courier is 6 points wide at this size.
  test.each([
    ['(a b) Tj', [0, 6, 12]],
    ['1 Tc 2 Tw (a b) Tj', [0, 7, 16]],
    ['50 Tz 2 Tc (ab) Tj (c) Tj', [0, 4, 8]],
    ['[100 (a) -300 -200 <62> 100] TJ (c) Tj', [-1, 10, 15]],
    ['2 0 0 2 5 5 Tm (a) Tj 10 0 Td (b) Tj', [5, 25]],
    ['(a\\051) Tj((b))Tj', [0, 6, 12, 18, 24]],
    ['9 9 3 0 Td (a) Tj 1 Td nonsense (b) Tj', [3, 9]],
  ])('%s', async (operators, starts) =>
    expect(getStarts(await run(`BT /Courier 10 Tf ${operators} ET`))).toEqual(starts),
  );

  test('lines follow the leading and the rise', async () => {
    const { runs } = await run(`BT 0 700 Td (a) Tj 0 -12 TD (b) Tj T* (c) Tj 20 TL (d) ' 0 0 (e) " 3 Ts (f) Tj ET`);
    expect(runs.map(({ baseline }) => baseline)).toEqual([92, 104, 116, 136, 156, 153]);
  });

  test('size is the height of the em as displayed', async () => {
    const { runs } = await run('2 0 0 2 0 0 cm BT 300 Tz 0 1.5 -1.5 0.4 100 100 Tm (a) Tj ET');
    expect([runs[0].size, runs[0].frame.angle]).toEqual([30, 270]);
  });

  test('a run goes on through text objects and saved states that change nothing', async () => {
    const { runs } = await run('BT (a) Tj ET q 0 g 0 0 700 800 re W n BT 9 0 Td (b) Tj ET Q');
    expect(runs).toHaveLength(1);
  });

  test('operands may be in the stream before their operator', async () => {
    const model = await draw((page, pdf) => {
      page.resource('Font', 'F', pdf.font('Courier'));
      page.entries = `/Contents [${pdf.stream('BT /F 9 Tf [(a)')} ${pdf.stream('(b)] TJ ET')}]`;
    });
    expect(getText(model)).toBe('ab');
  });
});

describe('colour', () => {
  const spot = '/FunctionType 2 /N 1 /Domain [0 1] /C0 [1 1 1] /C1 [1 0 0]';
  test.each([
    ['0.2 g', '', 0x333333],
    ['0 1 1 0 k', '', 0xff0000],
    ['1 Tr 0 0 1 RG', '', 0x0000ff],
    ['q 1 g Q', '', 0],
    ['/C cs 1 sc', '[/Indexed /DeviceRGB 1 <000000123456>]', 0x123456],
    ['/C cs 0.5 scn', `[/Separation /Red /DeviceRGB << ${spot} >>]`, 0xff8080],
    ['/C cs 0 0 scn', '[/DeviceN [/A /B] /DeviceRGB null]', 0xffffff],
    ['/Pattern cs /P scn', '', UNKNOWN_COLOR],
  ])('%s %s', async (operators, space, color) => {
    const { runs } = await run(`${operators} BT (a) Tj ET`, (page) =>
      page.resource('ColorSpace', 'C', space || 'null'),
    );
    expect(runs[0].style.color).toBe(color);
  });

  test('the alpha of a group multiplies that of its content', async () => {
    const model = await run('/Half gs /X Do', (page, pdf) =>
      page
        .resource('ExtGState', 'Half', '<< /ca 0.5 /BM /Multiply >>')
        .resource('XObject', 'X', form(pdf, '/Half gs BT (a) Tj ET 0 0 1 1 re f', '/Group << /S /Transparency >>')),
    );
    expect([model.runs[0].style.alpha, model.paths[0].style.blended, model.hasTransparency]).toEqual([
      0.25,
      true,
      true,
    ]);
  });
});

describe('paths and images', () => {
  test('a path is placed on the page with its style', async () => {
    const { verbs, points, paths } = await run('2 0 0 2 0 0 cm 3 w 1 J [1 2] 1 d 0 0 m 1 0 l 2 0 3 1 v b*');
    expect([...verbs]).toEqual([MOVE, LINE, CURVE, CLOSE]);
    expect([...points]).toEqual([0, 792, 2, 792, 2, 792, 4, 792, 6, 790]);
    expect(paths[0].style).toMatchObject({
      lineWidth: 6,
      lineCap: 1,
      dash: [2, 4],
      dashPhase: 2,
      evenOdd: true,
      fill: 0,
    });
  });

  test('clips narrow until the state is restored, and bound a shading', async () => {
    const { paths } = await run('q 0 0 100 100 re W n 50 50 m 200 50 l 50 200 l W n /S sh Q 0 0 1 1 re f');
    expect(paths[0]).toMatchObject({
      x0: 50,
      x1: 100,
      top: 692,
      bottom: 742,
      shapedClip: true,
      style: { fill: UNKNOWN_COLOR },
    });
    expect(paths[1]).toMatchObject({ clip: { x0: 0, x1: 612 }, shapedClip: false, rectangle: true, order: 1 });
  });

  test.each([
    ['/W 4 /H 1 /BPC 8 /CS /G ID  EI ', ' EI '],
    ['/W 4 /H 1 /BPC 8 /CS /G /F /DCT ID \x01 EI \xff(', '\x01 EI \xff(\n'],
  ])('an inline image may hold EI in its data (%#)', async (image, data) => {
    const model = await run(`q 20 0 0 10 5 5 cm BI ${image}\nEI Q BT (after) Tj ET`);
    expect(model.images).toMatchObject([{ x0: 5, x1: 25, top: 777, pixelWidth: 4 }]);
    expect([String.fromCharCode(...model.images[0].source.raw()), getText(model)]).toEqual([data, 'after']);
  });
});

test('an inline image with no end does not take the rest of the page silently', async () => {
  const { warnings } = await run('BT (before) Tj ET BI /W 9 /H 9 /F /DCT ID \xff\xd8 BT (after) Tj ET');
  expect(warnings).toMatchObject([{ code: 'REPAIRED' }]);
});

describe('forms', () => {
  test('a form has its own matrix and clip, and cannot spoil the state of the page', async () => {
    const { runs } = await run('q 1 0 0 1 100 0 cm /X Do BT (b) Tj ET Q', (page, pdf) =>
      page.resource(
        'XObject',
        'X',
        form(pdf, 'Q Q q 1 g /Tag BMC BT (a) Tj ET', '/Matrix [2 0 0 2 10 0] /BBox [0 0 20 20]'),
      ),
    );
    expect(runs).toMatchObject([
      { origin: 110, size: 20, clip: { x0: 110, x1: 150 } },
      { origin: 100, size: 10, clip: { x1: 612 }, style: { color: 0, mark: null } },
    ]);
  });

  test('a form that draws itself is drawn once', async () => {
    expect(
      getText(await run('/X Do', (page, pdf) => page.resource('XObject', 'X', form(pdf, 'BT (a) Tj ET /X Do')))),
    ).toBe('a');
  });

  test('the appearance of an annotation comes after the page, and says so', async () => {
    const { runs } = await run('BT (page) Tj ET', (page, pdf) => {
      const appearance = form(pdf, 'BT /F 9 Tf (note) Tj ET', `/Resources << /Font << /F ${pdf.font('Courier')} >> >>`);
      page.annotation(`/Subtype /FreeText /Rect [0 0 612 792] /AP << /N ${appearance} >>`);
    });
    expect(runs.map(({ style }) => style.annotation)).toEqual([false, true]);
  });
});

describe('marked content', () => {
  test('ids and artifacts reach inner sequences', async () => {
    const { runs } = await run(
      '/Artifact /P0 BDC /Span <</Lang (en)>> BDC BT (a) Tj ET EMC EMC EMC BT (b) Tj ET',
      (page) => page.resource('Properties', 'P0', '<< /MCID 4 >>'),
    );
    expect(runs.map(({ style }) => style.mark)).toMatchObject([
      { tag: 'Span', id: 4, artifact: true, properties: { Lang: 'en' } },
      null,
    ]);
  });

  test.each([
    ['(xy) Tj', 'Ω', 'Ω', [0]],
    ['(x) Tj', 'abc', 'abc', [0, 2, 4]],
    ['(x) Tj 0 -20 Td (y) Tj', 'abc', 'xy', [0, 0]],
  ])('ActualText over %s', async (operators, actual, text, starts) => {
    const model = await run(`BT /Courier 10 Tf /Span <</ActualText ${textString(actual)}>> BDC ${operators} EMC ET`);
    expect([getText(model), round(model.glyphs.start)]).toEqual([text, starts]);
  });

  test.each([
    ['ON', false],
    ['OFF', true],
    ['<< /Type /OCMD /OCGs [ON OFF] >>', false],
    ['<< /Type /OCMD /OCGs [ON OFF] /P /AllOn >>', true],
    ['<< /Type /OCMD /VE [/And ON [/Not OFF]] >>', false],
  ])('optional content under %s', async (entry, isOff) => {
    const { runs, paths } = await run('/OC /L BDC BT (a) Tj ET 0 0 1 1 re f EMC', (page, pdf) => {
      const groups = { ON: pdf.add('<< /Type /OCG /Name (On) >>'), OFF: pdf.add('<< /Type /OCG /Name (Off) >>') };
      pdf.catalog = `/OCProperties << /OCGs [${groups.ON} ${groups.OFF}] /D << /OFF [${groups.OFF}] >> >>`;
      page.resource(
        'Properties',
        'L',
        entry.replace(/ON|OFF/g, (name) => groups[name]),
      );
    });
    expect([runs[0].style.layerOff, paths.length]).toEqual([isOff, isOff ? 0 : 1]);
  });
});

test.each([
  ['[(a) 0 Tc -500 (b) 0 Tw (c)] TJ', 'abc'],
  ['[0 Tc (a) null (b)] TJ', 'ab'],
  ['[(a) TJ (b) Tj', 'ab'],
  ['[ 0 0 Td (a) Tj', 'a'],
])('a stray token in %s loses no text', async (operators, expected) => {
  expect(getText(await run(`BT ${operators} ET`))).toBe(expected);
});

test.each([
  ['ASCII85', '/F /A85 ID abc\nEI\n(abcdefghijk~>'],
  ['ASCII85 with no end marker', '/F /A85 ID abcde'],
  ['run-length', '/F /RL ID \x0f EI Q (abcdefghi\x80'],
  ['stored deflate', '/F /Fl ID \x78\x01\x01\x10\0\xef\xff EI Q (abcdefghi\0\0\0\0'],
  ['fax', '/F /CCF ID \x01\x02'],
])('an inline image in %s ends where its data does', async (_, image) => {
  const model = await run(`BI /W 1 /H 1 ${image}\nEI BT (\xe9) Tj ET BI /W 1 /H 1 /F /A85 ID z~> EI`);
  expect([model.engine, model.images.length, getText(model)]).toEqual(['reader', 2, 'é']);
});
