// Whole articles in the conventions of publishers, and with the text that only looks like a heading.
import { describe, expect, test } from 'vitest';
import { textString, textWidth } from '../support/pdf.ts';
import { cmap, type0Font } from '../support/pdf-fonts.ts';
import { BODY, BOLD, buildDocument, drawRunIn, listBlocks, listHeadings, paragraph, prose } from './pages.ts';

const ITALIC = { font: 'Times-Italic', size: 10 };
const SANS = { font: 'Helvetica', size: 10 };
const SANS_BOLD = { font: 'Helvetica-Bold', size: 10 };
const SANS_ITALIC = { font: 'Helvetica-Oblique', size: 10 };
const TITLE = 'Sediment transport in the lower river after floods';
const resize = (style, size) => ({ ...style, size });

/** For each page, the depth and text of its sections. */
const OUTLINE = [
  [[1, 'Introduction']],
  [
    [1, 'Materials and methods'],
    [2, 'Study area'],
    [2, 'Field sampling'],
    [3, 'Suspended load'],
    [3, 'Bed load'],
  ],
  [
    [2, 'Statistical analysis'],
    [1, 'Results'],
    [2, 'Seasonal patterns of discharge'],
  ],
  [
    [1, 'Discussion'],
    [2, 'Limits of the study'],
    [1, 'Conclusions'],
  ],
];
const DEFAULT_STYLES = [resize(SANS_BOLD, 12), SANS_BOLD, SANS_ITALIC];

function drawTitle(page) {
  page.text(TITLE, 72, 150, resize(SANS_BOLD, 18));
}

/** `format` gives a heading's text from its name and its section number. `decorate` draws more on each page. */
async function buildArticle({
  styles = DEFAULT_STYLES,
  format = (name, _path) => name,
  drawFront = drawTitle,
  decorate = (_page, _number) => {},
  gap = 16,
} = {}) {
  const expected = [];
  let path = [];
  const result = await buildDocument(OUTLINE.length, (page, number) => {
    if (number === 1) drawFront(page);
    let baseline = number === 1 ? 330 : 100;
    paragraph(page, 'Before', 72, baseline);
    baseline += 60;
    for (const [index, [depth, name]] of OUTLINE[number - 1].entries()) {
      path = [...path.slice(0, depth - 1), (path[depth - 1] ?? 0) + 1];
      const text = format(name, path);
      const style = styles[depth - 1];
      expected.push(`${depth + 1} ${text}`);
      page.text(text, style.align === 'centre' ? 302 : 72, baseline, style);
      baseline += gap;
      if (depth === 1 && OUTLINE[number - 1][index + 1]?.[0] === 2) continue;
      paragraph(page, 'Body', 72, baseline, { lines: 5 });
      baseline += 72;
    }
    decorate(page, number);
  });
  return { result, actual: listHeadings(listBlocks(result)), expected: [`1 ${TITLE}`, ...expected] };
}

async function expectOutline(options, after = []) {
  const { actual, expected } = await buildArticle(options);
  expect(actual).toEqual([...expected, ...after]);
}

const capitalizeSections = (name, path) => (path.length === 1 ? name.toUpperCase() : name);
const onPage = (expectedNumber, draw) => ({ decorate: (page, number) => number === expectedNumber && draw(page) });

describe('the levels of an article', () => {
  const CENTRED = { align: 'centre' };

  test.each([
    ['sizes of bold type', { styles: [resize(BOLD, 14), resize(BOLD, 12), BOLD] }],
    ['bold, regular and italic sans serif', { styles: [SANS_BOLD, SANS, SANS_ITALIC] }],
    [
      'headings smaller than the text, with no space under them',
      { styles: [SANS_BOLD, resize(SANS_BOLD, 9), { font: 'Helvetica-BoldOblique', size: 9 }], gap: 12 },
    ],
    ['capitals, bold and italic', { styles: [BOLD, BOLD, ITALIC], format: capitalizeSections }],
    [
      'centred and flush left type',
      { styles: [{ ...BOLD, ...CENTRED }, BOLD, { font: 'Times-BoldItalic', size: 10 }] },
    ],
    [
      'centred capitals in the face of the text',
      { styles: [{ ...BODY, ...CENTRED }, { ...ITALIC, ...CENTRED }, ITALIC], format: capitalizeSections, gap: 20 },
    ],
    ['colours', { styles: [{ ...SANS_BOLD, color: [0.7, 0, 0] }, SANS_BOLD, SANS_ITALIC] }],
    ['numbers', { styles: [BOLD, ITALIC, BODY], format: (name, path) => `${path.join('.')}. ${name}`, gap: 18 }],
    [
      'numbers before a bar',
      { styles: [SANS_BOLD, SANS_BOLD, SANS], format: (name, path) => `${path.join('.')} | ${name}`, gap: 22 },
    ],
  ])('follow %s', (_, options) => expectOutline(options));

  test('put small back matter beside the sections', () => {
    const names = ['Data availability', 'Ethics statement', "Authors' contributions", 'Acknowledgements', 'References'];
    const decorate = onPage(4, (page) => {
      for (const [index, name] of names.entries()) {
        page.text(name, 72, 450 + 54 * index, resize(SANS_BOLD, 8));
        page.lines(prose('Small', 3, 560), 72, 460 + 54 * index, resize(BODY, 8));
      }
    });
    return expectOutline(
      decorate,
      names.map((name) => `2 ${name}`),
    );
  });

  test('continue after a heading that is only an example', async () => {
    const { actual, expected } = await buildArticle({
      format: (name, path) => `${path.join('.')} ${name}`,
      ...onPage(2, (page) => paragraph(page.text('Appendix A Gauges', 72, 600, resize(BOLD, 14)), 'Body', 72, 620)),
    });
    expect(actual.filter((heading) => !heading.includes('Gauges'))).toEqual(expected);
  });
});

describe('the title', () => {
  test.each([
    ['widely spaced lines', 30, 18],
    ['lines of two sizes', 22, 16.5],
  ])('is one heading of %s', (_, leading, secondSize) =>
    expectOutline({
      drawFront: (page) =>
        page
          .text('Sediment transport in the', 306, 150, { ...SANS_BOLD, size: 18, align: 'centre' })
          .text('lower river after floods', 306, 150 + leading, { ...SANS_BOLD, size: secondSize, align: 'centre' }),
    }),
  );

  test('is one heading when its lines are in title case', async () => {
    const { actual } = await buildArticle({
      drawFront: (page) =>
        page.lines(['Sediment Transport', 'Lower River Survey'], 72, 150, { ...SANS_BOLD, size: 24, leading: 44 }),
    });
    expect(actual.slice(0, 2)).toEqual(['1 Sediment Transport Lower River Survey', '2 Introduction']);
  });

  test('may be no larger than the sections', () =>
    expectOutline({ drawFront: (page) => page.text(TITLE, 306, 150, { ...DEFAULT_STYLES[0], align: 'centre' }) }));
});

describe('no heading is made of', () => {
  test.each([
    [
      'authors',
      (page) => {
        page.text('Ann Hale, Bo Lindqvist and Carla M. Ruiz', 72, 185, resize(SANS_BOLD, 12));
        page.lines(['Institute of Hydrology, Northern University, Umea', 'hale@example.org'], 72, 202, BODY);
      },
    ],
    [
      'authors side by side',
      (page) => {
        for (const [index, name] of ['Ann Hale', 'Bo Lindqvist', 'Carla Ruiz'].entries()) {
          page.text(name, 150 + 150 * index, 195, { ...BOLD, size: 12, align: 'centre' });
          page.lines(['Northern University', 'name@example.org'], 150 + 150 * index, 210, { ...BODY, align: 'centre' });
        }
      },
    ],
    ["the journal's name", (page) => page.text('River Research', 72, 100, resize(BOLD, 24))],
    ['the type of the article', (page) => page.text('ORIGINAL ARTICLE', 72, 120, resize(SANS_BOLD, 12))],
    ['a subtitle', (page) => page.text('A survey of two gauges', 72, 176, resize(BOLD, 14))],
    ['a stamp', (page) => page.text('RECEIVED', 440, 220, resize(SANS_BOLD, 20))],
  ])('%s on the first page', (_, draw) => expectOutline(onPage(1, draw)));

  const drawBox = (title) => (page) => {
    page.fill(66, 470, 540, 660, [1, 1, 0.8]).text(title, 72, 488, resize(SANS_BOLD, 9));
    page.lines(prose('Boxed', 12, 500), 72, 504, resize(SANS, 8));
  };

  test.each([
    ['the title of a numbered box', drawBox('Box 1. How a gauge is read')],
    [
      'the headings in a numbered box',
      (page) => {
        page.fill(66, 470, 540, 700, [1, 1, 0.8]).text('Box 1. Two gauges', 72, 488, resize(SANS_BOLD, 9));
        for (const [index, name] of ['Upper gauge', 'Lower gauge'].entries()) {
          page.text(name, 72, 510 + 90 * index, resize(SANS_BOLD, 8));
          page.lines(prose('Boxed', 7, 500), 72, 520 + 90 * index, resize(SANS, 8));
        }
      },
    ],
    [
      'the title of a figure',
      (page) => {
        page.text('Discharge by month', 200, 480, resize(BOLD, 11)).image(150, 490, 450, 640);
        page.text('Figure 2. Discharge at the lower gauge.', 150, 655, resize(BODY, 9));
      },
    ],
    [
      'a figure label in bold',
      (page) => page.text('Figure 2: Discharge by month', 72, 480, resize(SANS_BOLD, 12)).image(72, 490, 450, 640),
    ],
    [
      'the title of an algorithm',
      (page) => paragraph(page.text('Algorithm 1 Flood routing', 72, 480, BOLD), 'Input', 72, 496),
    ],
    [
      'a formula in bold',
      (page) => paragraph(page.text('Q = A v + B u', 260, 480, resize(BOLD, 12)), 'where', 72, 504),
    ],
    ['OCR noise', (page) => paragraph(page.text("~i l'; .,Ii \\ r-", 72, 480, resize(BOLD, 16)), 'Body', 72, 504)],
    ['a bare number', (page) => paragraph(page.text('172', 72, 480, resize(SANS_BOLD, 12)), 'Body', 72, 498)],
    [
      'form labels',
      (page) => {
        for (const [index, label] of ['Name of applicant:', 'Address:', 'Signature:'].entries())
          page.text(label, 72, 480 + 40 * index, SANS_BOLD).rule(180, 482 + 40 * index, 500, 482 + 40 * index);
      },
    ],
  ])('%s', (_, draw) => expectOutline(onPage(3, draw)));

  test('the title where later pages repeat it', async () => {
    const result = await buildDocument(3, (page, number) => {
      const top = 120 + 40 * number;
      page.text('Mill Works Limited', 72, top, resize(BOLD, number === 1 ? 20 : 14));
      page.text(['Overview', 'Balance sheet', 'Cash flows'][number - 1], 72, top + 30, resize(BOLD, 12));
      paragraph(page, 'Body', 72, top + 50);
    });
    expect(listHeadings(listBlocks(result))).toEqual([
      '1 Mill Works Limited',
      '2 Overview',
      '2 Balance sheet',
      '2 Cash flows',
    ]);
  });

  test('an upright tab label on each page', () =>
    expectOutline({ decorate: (page) => page.text('Rivers', 552, 300, resize(SANS_BOLD, 14)) }));

  test('the entries of the printed contents', async () => {
    const result = await buildDocument(4, (page, number) => {
      const getTitle = (chapter) => `${chapter} ${['Sources', 'Marshes', 'Mouths'][chapter - 1]}`;
      if (number > 1) return paragraph(page.text(getTitle(number - 1), 72, 130, resize(BOLD, 14)), 'Body', 72, 154);
      page.text('Contents', 72, 130, resize(BOLD, 14));
      for (const chapter of [1, 2, 3]) {
        page.text(getTitle(chapter), 72, 90 + 80 * chapter, resize(BOLD, 14));
        const entries = ['Flow', 'Depth', 'Width'].map((name) => `${name} ${'. '.repeat(60)}${chapter + 1}`);
        page.lines(entries, 90, 108 + 80 * chapter, BODY);
      }
    });
    expect(listHeadings(listBlocks(result))).toEqual(['1 Contents', '1 1 Sources', '1 2 Marshes', '1 3 Mouths']);
  });
});

test('CJK numbers give the levels', async () => {
  const titles = [
    [1, '第一章 总则'],
    [2, '一、适用范围'],
    [3, '（一）河流'],
    [3, '（二）湖泊'],
    [2, '二、管理机构'],
    [1, '第二章 水质'],
  ] as const;
  const result = await buildDocument(1, (page, _, pdf) => {
    const codes = [...new Set(`${titles.flat().join('')}${'河水流过三座石桥'}。`)].map((character) =>
      textString(character).slice(5, -1),
    );
    const map = cmap(`${codes.length} beginbfchar ${codes.map((code) => `<${code}> <${code}>`).join(' ')} endbfchar`);
    page.resource('Font', 'Song', pdf.add(type0Font(`/ToUnicode ${pdf.stream(map)}`, '/DW 1000', 'SimSun')));
    const show = (text, baseline, size) =>
      page.raw(`BT /Song ${size} Tf 72 ${792 - baseline} Td <${textString(text).slice(5)} Tj ET`);
    for (const [index, [depth, title]] of titles.entries()) {
      const top = 140 + 90 * index;
      show(title, top, depth === 1 ? 15 : 12);
      for (const row of [1, 2, 3])
        show(row < 3 ? '河水流过三座石桥'.repeat(5) : '河水流过三座石桥。', top + 6 + 16 * row, 10.5);
    }
  });
  expect(listHeadings(listBlocks(result))).toEqual(titles.map((title) => title.join(' ')));
});

test('side headings are headings', async () => {
  const names = ['Eligibility', 'How to apply', 'Fees', 'Appeals'];
  const result = await buildDocument(2, (page, number) => {
    for (const index of [0, 1]) {
      page.text(names[2 * number - 2 + index], 72, 140 + 130 * index, SANS_BOLD);
      paragraph(page, 'Body', 190, 140 + 130 * index, { lines: 8, width: 340 });
    }
  });
  expect(listHeadings(listBlocks(result))).toEqual(names.map((name) => `1 ${name}`));
});

describe('run-in headings', () => {
  const buildRunIns = (titles, style, number = (_) => '') =>
    buildDocument(titles.length, (page, pageNumber) =>
      drawRunIn(paragraph(page, 'Before', 72, 130), number(pageNumber), titles[pageNumber - 1], style, 196),
    );

  test.each([
    [
      'of one word, or with digits',
      ['Study area.', 'Participants.', 'Water levels.', '16S rRNA assay.', 'Bed load.'],
      BOLD,
    ],
    ['in another face', ['Study area.', 'Water levels.', 'Bed load.'], SANS],
  ])('may be %s', async (_, titles, style) => {
    expect(listHeadings(listBlocks(await buildRunIns(titles, style)))).toEqual(titles.map((title) => `1 ${title}`));
  });

  test('are not the labels of theorems', async () => {
    const result = await buildRunIns(
      ['Theorem 1.', 'Proof.', 'Lemma 2 (Euler).', 'Remark.', 'Proof of Lemma 2.'],
      BOLD,
    );
    expect(listHeadings(listBlocks(result))).toEqual([]);
  });

  test.each([
    ['an italic counter and a colon', (number) => `${number}) Study area:`, ITALIC, 2.5],
    ['a quad', (number) => `${['Upper', 'Middle', 'Lower'][number - 1]} river`, BOLD, 10],
  ])('may end in %s', async (_, getTitle, style, gap) => {
    const result = await buildDocument(3, (page, number) => {
      const title = getTitle(number);
      const x = 72 + textWidth(title, style) + gap;
      paragraph(page, 'Before', 72, 130).text(title, 72, 196, style);
      paragraph(page.text(prose('Each', 1, 532 - x, 'on')[0], x, 196, BODY), 'and', 72, 208);
    });
    expect(listHeadings(listBlocks(result))).toEqual([1, 2, 3].map((number) => `1 ${getTitle(number)}`));
  });

  test('may wrap', async () => {
    const first =
      '2.2. Collection of the samples, and the measurement of their grain size, organic content and heavy metal';
    const result = await buildDocument(1, (page) => {
      drawRunIn(paragraph(page, 'Before', 72, 130), '2.1. ', 'Study area.', ITALIC, 196);
      page.text(first, 72, 262, { ...ITALIC, state: `${(46_000 / textWidth(first, ITALIC)).toFixed(1)} Tz` });
      drawRunIn(page.raw('100 Tz'), '', 'concentration.', ITALIC, 274);
    });
    expect(listHeadings(listBlocks(result))).toEqual(['1 2.1. Study area.', `1 ${first} concentration.`]);
  });
});
