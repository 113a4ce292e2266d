import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains } from '../../src/model/box.ts';
import { locate, toMappedMarkdown, toMarkdown } from '../../src/output/public.ts';
import {
  block,
  buildResult,
  getNodes,
  paragraph,
  parse,
  RUNS,
  tableBlock,
  trickyResult,
  trickyText,
} from './results.ts';

const OWN_HTML = /^(<\/?(strong|em|code|sup|sub|del)>|<!-- -->)$/;
const squeezed = (text) => text.replace(/\s+/g, ' ').trim();

function getText(node) {
  if (node.type === 'footnoteReference') return `{${node.label}}`;
  if (node.type === 'html') return OWN_HTML.test(node.value) ? '' : 'UNWANTED HTML';
  return node.type === 'break' ? ' ' : (node.value ?? node.children?.map(getText).join('') ?? `UNWANTED ${node.type}`);
}

function expectedLeaves({ pages }) {
  return pages.flatMap(({ blocks, tables }) =>
    blocks.flatMap(({ kind, lines, marker, table }) => {
      if (kind === 'table') return tables[table].cells.map(({ text }) => `tableCell ${text}`);
      const text = lines.map((line) => line.text + (line.join === 'none' && kind !== 'code' ? '' : ' ')).join('');
      const type = kind === 'heading' || kind === 'code' ? kind : 'paragraph';
      return `${type} ${marker && marker !== '(a)' ? text.slice(marker.length) : text}`;
    }),
  );
}

test.each([true, false])(
  'Markdown parses back to the same blocks and text (inlineStyles: %s)',
  async (inlineStyles) => {
    const property = fc.property(trickyResult, (result) => {
      const markdown = toMarkdown(result, { inlineStyles });
      const nodes = getNodes(parse(markdown));
      const leaves = nodes
        .filter(({ type }) => /^(paragraph|heading|code|tableCell)$/.test(type))
        .map((node) => `${node.type} ${getText(node)}`);
      const filled = (texts) => texts.map(squeezed).filter((text) => text !== 'tableCell');
      expect(filled(leaves), markdown).toEqual(filled(expectedLeaves(result)));
      expect(
        nodes.filter((node) => /^(blockquote|definition|footnote.*)$/.test(node.type) || node.checked != null),
        markdown,
      ).toEqual([]);
      if (!inlineStyles)
        expect(
          nodes.filter(({ type }) => /emphasis|strong|inlineCode|delete/.test(type)),
          markdown,
        ).toEqual([]);
      for (const { url } of nodes) if (url) expect(url, markdown).toMatch(/^(https?:\/\/|mailto:)/);
    });
    await fc.assert(property, RUNS);
  },
);

test('exactly the struck text parses back as struck', async () => {
  const property = fc.property(trickyResult, (result) => {
    const markdown = toMarkdown(result);
    let depth = 0;
    const getStruckText = (node, isInside = false) => {
      if (node.type === 'html') depth += Number(node.value === '<del>') - Number(node.value === '</del>');
      else if (node.value && (isInside || depth > 0)) return node.value;
      return (node.children ?? []).map((child) => getStruckText(child, isInside || node.type === 'delete')).join('');
    };
    const blocks = result.pages.flatMap((page) => page.blocks).filter(({ kind }) => kind !== 'code');
    const spans = blocks.flatMap(({ lines }) => lines.flatMap((line) => line.spans));
    const expected = spans.map(({ text, strikethrough }) => (strikethrough ? text : '')).join('');
    expect(getStruckText(parse(markdown)).replace(/\s/g, ''), markdown).toBe(expected.replace(/\s/g, ''));
  });
  await fc.assert(property, RUNS);
});

test('no line outside code has two unescaped dollar signs', async () => {
  const dollarText = fc
    .array(fc.constantFrom('$', '$5', 'US$', ' ', 'a', '$$'), { minLength: 1 })
    .map((parts) => `x${parts.join('')}x`);
  const property = fc.property(dollarText, dollarText, (first, second) => {
    const linked = paragraph([first, { text: second, link: 'https://a.b/$c' }]);
    const markdown = toMarkdown(buildResult([paragraph(first + second), linked, tableBlock([[first, second]])]));
    expect(markdown).not.toMatch(/(?<!\\)\$.*(?<!\\)\$/);
  });
  await fc.assert(property, RUNS);
  expect(toMarkdown(buildResult([paragraph('It costs $5.')]))).toBe('It costs $5.\n');
});

test('every source-map entry leads from its text to the box of that word', async () => {
  const property = fc.property(trickyResult, (result) => {
    const { markdown, sourceMap } = toMappedMarkdown(result, { inlineStyles: false });
    expect(markdown).toBe(toMarkdown(result, { inlineStyles: false }));
    const words = result.pages.flatMap(({ number, blocks, tables }) =>
      blocks
        .flatMap(({ lines, table, marker }) =>
          (tables[table]?.cells ?? lines).flatMap((holder) => holder.words).slice(marker && marker !== '(a)' ? 1 : 0),
        )
        .map((word) => ({ ...word, page: number })),
    );
    expect(sourceMap.length).toBe(words.length);
    sourceMap.forEach(({ start, end, page, x0, top }, i) => {
      expect({ page, x0, top }).toEqual({ page: words[i].page, x0: words[i].x0, top: words[i].top });
      expect(markdown.slice(start, end).replaceAll('\\', '')).toBe(words[i].text.replaceAll('\\', ''));
      expect(contains(locate(sourceMap, start, end)[0], words[i])).toBe(true);
    });
  });
  await fc.assert(property, RUNS);
});

test('with inline styles, an entry still holds the characters of its word in order', async () => {
  const property = fc.property(trickyResult, (result) => {
    const { markdown, sourceMap } = toMappedMarkdown(result);
    for (const { start, end, page, x0, top } of sourceMap) {
      const { blocks, tables } = result.pages[page - 1];
      const words = [...blocks.flatMap(({ lines }) => lines), ...tables.flatMap(({ cells }) => cells)].flatMap(
        (holder) => holder.words,
      );
      const { text } = words.find((word) => word.x0 === x0 && word.top === top);
      const rest = [...markdown.slice(start, end)].reduce(
        (left, char) => (left.startsWith(char) ? left.slice(char.length) : left),
        text,
      );
      expect(rest).toBe('');
    }
  });
  await fc.assert(property, RUNS);
});

test('a footnote and its reference survive any text around them', async () => {
  const property = fc.property(trickyText, trickyText, trickyText, (before, after, note) => {
    const result = buildResult([
      paragraph([before, { text: '9', script: 'super' }, after]),
      block('footnote', `9 ${note}`, { marker: '9' }),
    ]);
    const markdown = toMarkdown(result);
    expect(parse(markdown).children.map(getText), markdown).toEqual([`${before}{9}${after}`, note]);
  });
  await fc.assert(property, RUNS);
});
