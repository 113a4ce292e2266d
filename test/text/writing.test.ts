import { describe, expect, test } from 'vitest';
import { getPageText } from '../../src/analysis/text/page-text.ts';
import { extract, toMarkdown } from '../../src/index.ts';
import { onePage, textWidth } from '../support/pdf.ts';
import { cmap, type0Font } from '../support/pdf-fonts.ts';
import { built, drawn } from './pages.ts';

const toHex = (text) => `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
const reverse = (text) => [...text].reverse().join('');

/** Draws `content` with a 10-point font whose codes are UTF-16 and whose glyphs are half an em wide. */
const drawUnicode = (content, { entries = '', widths = '', isScan = false } = {}) =>
  drawn((page, pdf) => {
    const toUnicode = pdf.stream(cmap('1 beginbfrange <0000> <ffff> <0000> endbfrange'));
    const font = type0Font(`/ToUnicode ${toUnicode} ${entries}`, `/DW 500 /W [${widths}]`);
    if (isScan) page.image(0, 0, 612, 792);
    page.resource('Font', 'F', pdf.add(font)).raw(`BT /F 10 Tf ${content} ET`);
  });

describe('the right-to-left text layer of a scan', () => {
  const LINES = ['שלום עולם 2024 ספרים', 'الكتاب على الطاولة'];
  /** Each word is positioned by itself, from the right margin. */
  const showWords = (getMatrix, toDrawn = (word) => word) =>
    LINES.flatMap((line, row) =>
      [...line.matchAll(/\S+/g)].map(({ 0: word, index }) => {
        const right = 500 - 5 * index;
        return `${getMatrix(right - 5 * word.length, right)} ${700 - 14 * row} Tm ${toHex(toDrawn(word))} Tj`;
      }),
    ).join(' ');

  test.each([
    ['a mirrored matrix', showWords((_, right) => `-1 0 0 1 ${right}`)],
    ['words in logical order', showWords((left) => `1 0 0 1 ${left}`)],
    ['lines in logical order', `400 700 Td ${toHex(LINES[0])} Tj 10 -14 Td ${toHex(LINES[1])} Tj`],
    [
      'visual order',
      showWords(
        (left) => `1 0 0 1 ${left}`,
        (word) => (/\d/.test(word) ? word : reverse(word)),
      ),
    ],
  ])('is read from %s', async (_, content) => {
    const page = await drawUnicode(`3 Tr ${content}`, { isScan: true });
    expect(page.text()).toBe(LINES.join('\n'));
    expect(page.words()[0]).toMatchObject({ text: 'שלום', x0: 480, x1: 500, top: 84, angle: 0 });
  });
});

describe('a combining mark', () => {
  const readText = (runs) => getPageText(built(runs), {});

  test('that is offset from its base splits no word', () => {
    const [before, after] = [
      { text: 'ا', x: 100, y: 100 },
      { text: reverse('أيض'), x: 105, y: 100 },
    ];
    const mark = { text: '\u064b', x: 107, y: 98, width: 0 };
    expect(readText([before, mark, after])).toBe('أيضًا');
    expect(readText([before, { ...after, text: 'ض' }, mark, { text: reverse('أي'), x: 110, y: 100 }])).toBe('أيضًا');
  });

  test('stays on the next glyph when its origin is over the end of the previous one', () => {
    const runs = [...reverse('كتب')].flatMap((text, i) => [
      { text: '\u064e', x: 99 + 5 * i, y: 98, width: 0 },
      { text, x: 100 + 5 * i, y: 100 },
    ]);
    expect(readText(runs)).toBe('كَتَبَ');
  });

  test('joins no two words', () => {
    const mark = { text: '\u064b', x: 114, y: 98, width: 0 };
    expect(readText([{ text: reverse('ما'), x: 100, y: 100 }, mark, { text: reverse('بناء'), x: 113, y: 100 }])).toBe(
      'بناءً ما',
    );
  });
});

describe('Indic text', () => {
  test.each([
    ['a vowel sign before its consonant', 'यह िकताब', 'यह किताब'],
    ['a vowel sign before a conjunct', 'िस्थित', 'स्थिति'],
    ['Bengali', 'েদশ', 'দেশ'],
    ['Tamil', 'ெசன்ைன', 'சென்னை'],
    ['logical order', 'किताब स्थिति', 'किताब स्थिति'],
  ])('is in logical order, given %s', async (_, text, expected) => {
    expect((await drawUnicode(`72 700 Td ${toHex(text)} Tj`)).text()).toBe(expected);
  });

  test('has a reph before its consonant', async () => {
    expect((await drawUnicode(`72 700 Td ${toHex('धमर्')} Tj`, { widths: '2352 [0] 2381 [0]' })).text()).toBe('धर्म');
    expect((await drawUnicode(`72 700 Td ${toHex('धर्म')} Tj`, { widths: '2381 [0]' })).text()).toBe('धर्म');
  });
});

describe('glyphs that a vertical font shows one by one', () => {
  const VERTICAL = { entries: '/Encoding /Identity-V' };
  const showGlyphs = (text, x, y, dx, dy) =>
    Array.from(text, (glyph, i) =>
      glyph === ' ' ? '' : `1 0 0 1 ${x + i * dx} ${y - i * dy} Tm ${toHex(glyph)} Tj`,
    ).join(' ');

  test('form a horizontal line when they are side by side', async () => {
    const page = await drawUnicode(
      showGlyphs('Notice of a meeting', 100, 700, 5, 0) + showGlyphs('on Monday', 100, 686, 5, 0),
      VERTICAL,
    );
    expect(page.text()).toBe('Notice of a meeting\non Monday');
    expect(page.words()[0]).toMatchObject({ x0: 97.5, x1: 127.5, angle: 0 });
  });

  test('form columns when they are one under another', async () => {
    const page = await drawUnicode(
      showGlyphs('日本語', 300, 700, 0, 10) + showGlyphs('縦書き', 285, 700, 0, 10),
      VERTICAL,
    );
    expect(page.words().map(({ text, angle }) => [text, angle])).toEqual([
      ['日本語', 90],
      ['縦書き', 90],
    ]);
  });
});

describe('an initial', () => {
  const REST = [
    'lower valley have only a few hours in which to move',
    'their stock to higher ground, and the service was',
  ];
  const drawParagraph =
    (initial, first, { indent = 0, initialLast = false } = {}) =>
    (page) => {
      const drawInitial = () => page.text(initial, 72, 128, { size: 48, font: 'Times-Bold' });
      if (!initialLast) drawInitial();
      page.text(first, 110 + indent, 100).lines(REST, 110, 114, { leading: 14 });
      page.text('set up for that reason by volunteers forty years ago.', 72, 142);
      if (initialLast) drawInitial();
    };

  test.each([
    ['R', 'ivers rise quickly after a storm, and towns in the', {}, 'Rivers rise'],
    ['R', 'ivers rise quickly after a storm, and towns in the', { initialLast: true }, 'Rivers rise'],
    [' R', 'IVERS RISE quickly after a storm, and towns in the', { indent: 10 }, 'RIVERS RISE'],
    ['A', 'fter a storm the rivers rise, and the towns in the', {}, 'After a storm'],
    ['A', 'storm makes the rivers rise, and the towns in the', { indent: 4 }, 'A storm makes'],
    ['A', 'valley floods after a storm, and the towns in the', {}, 'A valley floods'],
    ['A ', 'Roman bridge holds the river, and the towns in the', {}, 'A Roman bridge'],
  ])('"%s" starts the line "%s"', async (initial, first, options, expected) => {
    const draw = drawParagraph(initial, first, options);
    expect((await drawn(draw)).text().slice(0, expected.length)).toBe(expected);
    expect(toMarkdown(await extract(onePage(draw))).slice(0, expected.length)).toBe(expected);
  });

  test('leaves its line the metrics of the body text, and keeps its own as a char', async () => {
    const page = await drawn(drawParagraph('R', 'ivers rise quickly after a storm, and towns in the'));
    const [initial, next] = page.words();
    expect(initial).toMatchObject({
      text: 'Rivers',
      x0: 72,
      size: 12,
      bold: false,
      top: next.top,
      bottom: next.bottom,
    });
    expect(page.lines()[0].spans).toHaveLength(1);
    expect(page.chars()[0]).toMatchObject({ text: 'R', size: 48, origin: { x: 72, y: 128 } });
  });

  test('may be raised', async () => {
    const x = 72 + textWidth('T', { size: 30 });
    const page = await drawn((page) =>
      page.text('T', 72, 100, { size: 30 }).text('his morning the ferry left', x, 100),
    );
    expect(page.words()[0]).toMatchObject({ text: 'This', size: 12 });
  });

  test.each([
    ['the letter of an index', 'A', ['abacus, history of, 12', 'abbey, ruins of the, 40']],
    ['a chapter number', '3', ['rivers and their valleys', 'in the northern hills']],
    ['the letter of a figure panel', 'B', ['control', 'treated']],
    ['the letter of an answer', 'Q', ['Where does the river rise?', 'And where does it end?']],
  ])('is not %s', async (_, letter, lines) => {
    const page = await drawn((page) =>
      page.text(letter, 72, 114, { size: 34 }).lines(lines, 100, 100, { leading: 14 }),
    );
    expect(page.words().find(({ size }) => size === 34)?.text).toBe(letter);
  });
});

test.each(['~', '^', '-', '='])('a rule written with %s under text leaves the text whole', async (sign) => {
  const font = 'Courier';
  const page = await drawn((page) =>
    page.text('NET AMOUNT', 72, 100, { font }).text(sign.repeat(20), 72, 103, { font }),
  );
  expect(
    page
      .words()
      .map(({ text }) => text)
      .sort(),
  ).toEqual(['AMOUNT', 'NET', sign.repeat(20)].sort());
});

test.each([
  ['a whole line', '', 'Here is some formatted text'],
  ['one word of a line', 'The words before it are all set solid: ', 'formatted'],
])('uneven tracking near the word gap splits no word in %s', async (_, solid, tracked) => {
  const kerned = Array.from(tracked, (letter, i) => `(${letter}) ${i % 3 ? -120 : -150}`).join(' ');
  const page = await drawn((page) => page.raw(`BT /Helvetica 12 Tf 72 700 Td [(${solid}) ${kerned}] TJ ET`));
  expect(page.text()).toBe(solid + tracked);
});

test('building phrases leaves the page model as it was', () => {
  const content = built([
    { text: 'cafe', x: 100, y: 100 },
    { text: '´', x: 115, y: 100 },
    { text: 'bold\u00ad', x: 100, y: 120 },
    { text: 'bold', x: 100.2, y: 120 },
  ]);
  const before = structuredClone(content.model.glyphs);
  expect(getPageText(content, {})).toBe('café\nbold-');
  expect(content.model.glyphs).toEqual(before);
});

test('Korean that wraps inside a word gets no space there', async () => {
  const lines = ['국내 보험 업계 에서는 국내 확', '진자는 보험 업계 에서는 국내 ', '보험 업계 에서는 국내 확진자.'];
  const page = await drawUnicode(`72 500 Td ${lines.map((line) => `${toHex(line)} Tj`).join(' 0 -14 Td ')}`);
  expect(page.blocks()[0].text).toBe(lines.join(''));
});

test('a Chinese paragraph with an indented first line stays whole under the title of its item', async () => {
  const lines = ['①河流', '河水流过古老的磨坊和三座石桥然后来到更宽阔的', '平原上。'];
  const page = await drawUnicode(
    `82 500 Td ${toHex(lines[0])} Tj 10 -14 Td ${toHex(lines[1])} Tj -14 -14 Td ${toHex(lines[2])} Tj`,
  );
  expect(page.blocks().at(-1)?.text).toContain(lines[1] + lines[2]);
});

test('Korean that is set without spaces gets none at a wrap', async () => {
  const lines = ['국내보험업계에서는국내보험업계에서는국내확', '진자는보험업계에서는국내확진자.'];
  const page = await drawUnicode(`72 500 Td ${lines.map((line) => `${toHex(line)} Tj`).join(' 0 -14 Td ')}`);
  expect(page.blocks()[0].text).toBe(lines.join(''));
});
