// Results built in code. Every character is 5 points wide and every line 10 high, so no two words share a box.
import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { joinLines } from '../../src/analysis/layout/joins.ts';
import { computeEnclosingBox } from '../../src/model/box.ts';

const PLAIN = { font: 'F', size: 10, bold: false, italic: false, monospace: false, color: '#000000', script: null };

const wordsAt = (text, x0, top) =>
  [...text.matchAll(/[^ \n]+/g)].map(({ 0: word, index }) => ({
    text: word,
    x0: x0 + 5 * index,
    top,
    x1: x0 + 5 * (index + word.length),
    bottom: top + 10,
  }));

/** A line is a string, a list of spans (strings or objects), or `{ spans, join, indent }`. */
function lineAt(spec, top) {
  const { spans: given, ...rest } = spec.spans ? spec : { spans: spec };
  const spans = [given].flat().map((span) => ({ ...PLAIN, ...(typeof span === 'string' ? { text: span } : span) }));
  const text = spans.map((span) => span.text).join('');
  return { text, x0: 0, top, x1: 5 * text.length, bottom: top + 10, spans, words: wordsAt(text, 0, top), ...rest };
}

export const block = (kind, lines, rest = {}) => ({ kind, lines: Array.isArray(lines) ? lines : [lines], ...rest });
export const paragraph = (...lines) => block('paragraph', lines);
export const heading = (level, text) => block('heading', text, { level });
export const item = (marker, text, level = 1) => block('list-item', `${marker} ${text}`, { marker, level });

/** A cell is a string, `[text, rowSpan, colSpan]`, or null where another covers it. */
export function table(grid, headerRows = 1, top = 0) {
  const cells = grid.flatMap((positions, row) =>
    positions.flatMap((position, col) => {
      if (position === null) return [];
      const [text, rowSpan = 1, colSpan = 1] = [position].flat();
      const box = {
        x0: 1000 * col,
        top: top + 10 * row,
        x1: 1000 * (col + colSpan),
        bottom: top + 10 * (row + rowSpan),
      };
      return { row, col, rowSpan, colSpan, text, ...box, words: wordsAt(text, box.x0, box.top) };
    }),
  );
  const rows = grid.map((positions) => positions.map((position) => [position].flat()[0]));
  return { page: 1, ...computeEnclosingBox(cells), rows, cells, headerRows, confidence: 1, caption: null, notes: [] };
}

export const tableBlock = (grid, headerRows = 1) => ({ kind: 'table', grid, headerRows });

function getPage(specs, index) {
  const tables = [];
  let top = 0;
  const blocks = specs.map(({ grid, headerRows, ...spec }) => {
    const start = top;
    top += 10 * (grid ?? spec.lines).length + 10;
    if (grid) {
      tables.push({ ...table(grid, headerRows, start), page: index + 1 });
      return { ...spec, text: '', lines: [], table: tables.length - 1, ...computeEnclosingBox(tables.slice(-1)) };
    }
    const lines = spec.lines.map((line, i) => lineAt(line, start + 10 * i));
    if (spec.kind === 'code') for (const line of lines) line.join = 'break';
    return { ...spec, text: joinLines(lines), lines, ...computeEnclosingBox(lines) };
  });
  return { number: index + 1, blocks, tables, complexity: index / 10 };
}

/** Each argument is the blocks of a page. */
export const buildResult = (...pages) => ({
  formatVersion: 1,
  pageCount: pages.length,
  metadata: { title: null },
  pages: pages.map(getPage),
  tables: [],
  warnings: [],
});

/** Two pages whose tables are one, with the header printed on both. */
export function resultWithJoinedTable(header, first, second) {
  const result = buildResult([tableBlock([header, ...first])], [tableBlock([header, ...second]), paragraph('After.')]);
  const [a, b] = result.pages.map((page) => page.tables[0]);
  const later = b.cells.filter(({ row }) => row > 0).map((cell) => ({ ...cell, row: cell.row + first.length }));
  const rowPages = [1, ...first.map(() => 1), ...second.map(() => 2)];
  const parts = [1, 2].map((page) => ({ page, index: 0 }));
  result.tables.push({ ...a, rows: [header, ...first, ...second], cells: [...a.cells, ...later], rowPages, parts });
  return result;
}

export const parse = (markdown) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
export const getNodes = (node) => [node, ...(node.children ?? []).flatMap(getNodes)];

const TRICKY = [
  ...'\\`*_~[]()<>&|!#-+=:.^$"\'@/;?{}',
  ...[
    'a',
    'b',
    'x',
    '1',
    '23',
    'é',
    '日本',
    '。',
    '😀',
    '**',
    '__',
    '~~',
    '```',
    '---',
    '](',
    '![',
    '[^1]',
    '[x]',
    ']:',
  ],
  ...[
    '&amp;',
    '&#35;',
    '<b>',
    '</td>',
    '<!--',
    '<a@b.c>',
    'a@b.co',
    'http://a.b',
    'www.a.b',
    'javascript:x',
    '1.',
    '2)',
  ],
];
export const trickyWord = fc
  .array(fc.constantFrom(...TRICKY), { minLength: 1, maxLength: 4 })
  .map((parts) => parts.join(''));
export const trickyText = fc.array(trickyWord, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));

const style = fc.constantFrom(
  {},
  {},
  {},
  { bold: true },
  { italic: true },
  { bold: true, italic: true },
  { monospace: true },
  { script: 'super' },
  { script: 'sub' },
);
const link = fc.constantFrom(
  {},
  {},
  {},
  {},
  { link: 'https://a.b/(c) <d>&amp;\\' },
  { link: 'mailto:a@b.c' },
  { link: 'javascript:alert(1)' },
);
const strike = fc.constantFrom({}, {}, {}, { strikethrough: true });
const span = fc.tuple(trickyText, style, link, fc.constantFrom('', ' '), strike);
const trickyLine = fc.record({
  spans: fc.array(span, { minLength: 1, maxLength: 4 }).map((spans) =>
    spans.map(([text, styled, linked, space, struck], i) => ({
      text: (i ? space : '') + text,
      ...styled,
      ...linked,
      ...struck,
    })),
  ),
  join: fc.constantFrom('space', 'none', 'break'),
});
/** Struck code is written as HTML, which has a test of its own. */
const removeStrikes = (line) => ({ ...line, spans: line.spans.map(({ strikethrough, ...rest }) => rest) });
const trickyLines = fc.array(trickyLine, { minLength: 1, maxLength: 3 });
const trickyRow = fc.array(fc.oneof(trickyText, fc.constant('')), { minLength: 2, maxLength: 2 });

export const trickyBlock = fc.oneof(
  fc
    .tuple(fc.constantFrom('paragraph', 'paragraph', 'code', 'heading', 'formula'), trickyLines)
    .map(([kind, lines]) => block(kind, kind === 'code' ? lines.map(removeStrikes) : lines)),
  fc
    .tuple(fc.constantFrom('•', '1.', '2.', '7)', '(a)'), trickyLines, fc.integer({ min: 1, max: 3 }))
    .map(([marker, [first, ...rest], level]) =>
      block('list-item', [{ ...first, spans: [`${marker} `, ...first.spans] }, ...rest], { marker, level }),
    ),
  fc
    .tuple(fc.array(trickyRow, { minLength: 1, maxLength: 4 }), fc.integer({ min: 0, max: 1 }))
    .map(([grid, headerRows]) => tableBlock(grid, headerRows)),
);
export const trickyResult = fc
  .array(fc.array(trickyBlock, { maxLength: 3 }), { minLength: 1, maxLength: 2 })
  .map((pages) => buildResult(...pages));

export const RUNS = {
  endOnFailure: true,
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 150),
};
