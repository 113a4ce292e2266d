import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contains } from '../../src/model/box.ts';
import { mergeBoxes, toChunks } from '../../src/output/public.ts';
import {
  block,
  buildResult,
  getNodes,
  heading,
  item,
  paragraph,
  parse,
  RUNS,
  resultWithJoinedTable,
  tableBlock,
  trickyResult,
} from './results.ts';

const texts = (result, options) => toChunks(result, options).map(({ text }) => text);

test('a heading starts a chunk, which knows the headings above it', () => {
  const result = buildResult(
    [heading(1, 'Guide'), heading(2, 'Setup'), paragraph('Plug in.'), heading(3, 'Fuse'), paragraph('5 A.')],
    [heading(2, 'Use'), item('•', 'Press')],
  );
  const chunks = toChunks(result);
  expect(chunks.map(({ text, headings, pages }) => [text, headings, pages])).toEqual([
    ['# Guide\n\n## Setup\n\nPlug in.', ['Guide', 'Setup'], [1]],
    ['### Fuse\n\n5 A.', ['Guide', 'Setup', 'Fuse'], [1]],
    ['## Use\n\n- Press', ['Guide', 'Use'], [2]],
  ]);
  expect(chunks[2]).toMatchObject({
    index: 2,
    kinds: ['heading', 'list-item'],
    blockCount: 2,
    tokens: 4,
    complexity: 0.1,
  });
});

test('a long paragraph is cut between sentences, and the overlap is whole sentences', () => {
  const chunks = toChunks(buildResult([paragraph('One is here. Two is here.', 'Three is here. Four is here.')]), {
    size: 40,
    overlap: 15,
  });
  expect(chunks.map(({ text, overlap }) => [text, overlap])).toEqual([
    ['One is here. Two is here. Three is here.', 0],
    ['Three is here.\n\nFour is here.', 14],
  ]);
  expect(chunks[1].boxes).toEqual([{ page: 1, x0: 0, top: 10, x1: 140, bottom: 20 }]);
});

test('a paragraph that runs over a page cites both pages, unless chunks must stay on one', () => {
  const result = buildResult(
    [paragraph('It goes'), block('page-footer', '1')],
    [block('paragraph', 'on.', { continues: true })],
  );
  expect(toChunks(result)).toMatchObject([{ text: 'It goes on.', pages: [1, 2], bounds: [{ page: 1 }, { page: 2 }] }]);
  expect(texts(result, { acrossPages: false })).toEqual(['It goes', 'on.']);
});

test('a long table splits between rows and repeats its header', () => {
  const result = resultWithJoinedTable(
    ['K', 'V'],
    [
      ['a', '1'],
      ['b', '2'],
    ],
    [['c', '3']],
  );
  const chunks = toChunks(result, { size: 45 });
  expect(chunks.map(({ text }) => text)).toEqual([
    '| K | V |\n| --- | --- |\n| a | 1 |\n| b | 2 |',
    '| K | V |\n| --- | --- |\n| c | 3 |\n\nAfter.',
  ]);
  expect(chunks[1].pages).toEqual([1, 2]);
});

test('a cell that spans rows is repeated where a chunk starts inside it', () => {
  const result = buildResult([
    tableBlock([
      ['K', 'V'],
      [['a', 2, 1], '1'],
      [null, '2'],
    ]),
  ]);
  expect(texts(result, { size: 35 })[1]).toBe('| K | V |\n| --- | --- |\n| a | 2 |');
});

test('a superscript does not fuse with its number, on either side of a cut', () => {
  const power = ['It is 10', { text: '3', script: 'super' }, '.'];
  expect(texts(buildResult([paragraph(power, power)]), { size: 15 })).toEqual(Array(2).fill('It is 10³.'));
});

test('a token counter sets the unit', () => {
  const countTokens = (text) => text.match(/\S+/g)?.length ?? 0;
  const chunks = toChunks(buildResult([paragraph('a b c d e f g')]), { size: 3, countTokens });
  expect(chunks.map(({ text, tokens }) => [text, tokens])).toEqual([
    ['a b c', 3],
    ['d e f', 3],
    ['g', 1],
  ]);
});

test('text without spaces is cut between characters, never inside one', () => {
  expect(texts(buildResult([paragraph('😀😀😀')]), { size: 3 })).toEqual(['😀', '😀', '😀']);
});

test.each([{ size: 0 }, { overlap: 1000 }, { countTokens: 'gpt' }, { countTokens: () => [1] }])(
  '%o is refused',
  (options) => {
    expect(() => toChunks(buildResult([paragraph('a')]), options)).toThrow(Object.keys(options)[0]);
  },
);

describe('whatever the blocks and sizes', () => {
  // Every word is one character of its own, so that it can be traced through any cut.
  const shape = fc.array(
    fc.tuple(
      fc.constantFrom('paragraph', 'heading', 'list-item', 'code', 'caption', 'table'),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 1, max: 12 }),
    ),
    { maxLength: 8 },
  );
  const sizes = fc
    .tuple(fc.integer({ min: 12, max: 200 }), fc.integer({ min: 0, max: 50 }))
    .map(([size, ratio]) => ({ size, overlap: Math.floor((size * ratio) / 100) }));
  const marks = (text) => text.match(/\p{sc=Han}/gu) ?? [];

  test('no character is lost or doubled, no chunk is too large, and the boxes hold the text', async () => {
    const property = fc.property(shape, sizes, (specs, options) => {
      let code = 0x4e00;
      const words = (count) => Array.from({ length: count }, () => String.fromCharCode(code++) + (code % 5 ? '' : '.'));
      const lines = (count, width) => Array.from({ length: count }, () => words(width));
      const result = buildResult(
        specs.map(([kind, count, width]) =>
          kind === 'table'
            ? tableBlock(lines(count, width))
            : block(
                kind,
                lines(count, width).map((line) => line.join(' ')),
              ),
        ),
      );
      const [{ blocks, tables }] = result.pages;
      const placed = blocks.flatMap(({ lines, table }) =>
        (tables[table]?.cells ?? lines).flatMap((holder) => holder.words),
      );
      const headers = new Set(tables.flatMap(({ rows }) => marks(rows[0].join(''))));
      const seen = [];
      for (const { text, overlap, boxes } of toChunks(result, options)) {
        expect(text.length).toBeLessThanOrEqual(options.size);
        expect(overlap).toBeLessThanOrEqual(options.overlap);
        const repeated = marks(text.slice(0, overlap));
        expect(repeated).toEqual(seen.slice(seen.length - repeated.length));
        seen.push(...marks(text.slice(overlap)).filter((mark) => !(headers.has(mark) && seen.includes(mark))));
        for (const mark of marks(text))
          expect(boxes.some((box) => contains(box, placed[mark.charCodeAt(0) - 0x4e00]))).toBe(true);
      }
      expect(seen).toEqual(placed.map(({ text }) => text[0]));
    });
    await fc.assert(property, RUNS);
  });

  test('a cut turns no text into markup', async () => {
    const property = fc.property(trickyResult, sizes, (result, options) => {
      for (const { text } of toChunks(result, options)) {
        const unwanted = getNodes(parse(text)).filter(
          ({ type, value }) =>
            !/^<(!-- --|\/?(su[bp]|del))>$/.test(value) && /html|image|emphasis|strong|blockquote|thematic/.test(type),
        );
        expect(unwanted, text).toEqual([]);
      }
    });
    await fc.assert(property, { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 3) });
  });
});

test('mergeBoxes joins a column and its duplicates, but not the title above two columns', () => {
  const box = (x0, top, x1, bottom, page = 1) => ({ page, x0, top, x1, bottom });
  const [title, right, later] = [box(0, 0, 500, 20), box(260, 30, 500, 400), box(0, 30, 240, 400, 2)];
  expect(mergeBoxes([title, box(0, 30, 240, 200), box(0, 210, 240, 400), box(1, 31, 239, 199), right, later])).toEqual([
    title,
    box(0, 30, 240, 400),
    right,
    later,
  ]);
});
