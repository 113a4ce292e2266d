import { describe, expect, test } from 'vitest';
import { extract, locate, open, toChunks, toHtml, toMappedMarkdown, toMarkdown, toText } from '../../src/index.ts';
import { block, buildResult, heading, item, paragraph, resultWithJoinedTable, tableBlock } from './results.ts';

const markdown = (...blocks) => toMarkdown(buildResult(blocks)).trimEnd();
const html = (...blocks) =>
  toHtml(buildResult(blocks), { fragment: true }).replace(/ data-page="\d+"| dir="auto"|\n/g, '');
const raised = (text) => ({ text, script: 'super' });

describe('Markdown', () => {
  test.each([
    'Use snake_case, 2 * 3, C:\\Windows, R&D and [12].',
    'It is p < 0.05* or <5%, about ~10 (see #4) | $5 and 6!',
    '-5 degrees, or 3.5 at https://a.org/x_y_z.',
  ])('ordinary prose gets no backslash: %s', (text) => {
    expect(markdown(paragraph(text))).toBe(text);
  });

  test('digits that are raised already get no tag, and still refer to their note', () => {
    expect(markdown(paragraph(['It is 10', raised('²')]))).toBe('It is 10²');
    const note = { ...block('footnote', ['3 See above.']), marker: '3' };
    expect(markdown(paragraph(['In 2019', raised('³')]), note)).toBe('In 2019[^3]\n\n[^3]: See above.');
  });

  test('chunks spell raised and lowered digits with no tags', () => {
    const line = ['5 m', raised('-2'), ' of H', { text: '2', script: 'sub' }, 'O, or 2', raised('n')];
    expect(toChunks(buildResult([paragraph(line)]))[0].text).toBe('5 m⁻² of H₂O, or 2<sup>n</sup>');
  });

  test('a URL cannot swallow the backslash that guards a tag', () => {
    expect(markdown(paragraph('http://a.org<script>'))).toBe('http\\://a.org\\<script>');
  });

  test('styles run over line ends, and stay clear of blanks', () => {
    const lines = [
      ['A ', { text: 'very ', bold: true }, { text: 'long', italic: true }],
      [{ text: 'word', italic: true }, ' in ', { text: 'f(*p)', monospace: true }, '(1) m', raised('2')],
    ];
    expect(markdown(paragraph(...lines))).toBe('A **very** *long word* in `f(*p)`(1) m<sup>2</sup>');
    expect(markdown(paragraph([{ text: '注意：', bold: true }, '本文']))).toBe('**注意**：本文');
  });

  test.each([
    'javascript:alert(1)',
    ' JavaScript:x',
    'data:text/html,x',
    'vbscript:x',
    'file:///etc/passwd',
    '//a.org',
  ])('%s is no link', (link) => {
    expect(markdown(paragraph([{ text: 'here', link }]))).toBe('here');
    expect(html(paragraph([{ text: 'here', link }]))).toBe('<p>here</p>');
  });

  test('lists nest, keep their numbers, and keep markers that say something', () => {
    const items = [
      item('9.', 'Nine'),
      item('•', 'Dot', 2),
      item('(a)', 'Letter', 4),
      item('10.', 'Ten'),
      item('1.', 'Anew'),
      item('☒', 'Done'),
    ];
    expect(markdown(...items)).toBe('9. Nine\n   - Dot\n     - (a) Letter\n10. Ten\n\n<!-- -->\n\n1. Anew\n\n- ☒ Done');
    expect(html(...items.slice(0, 4))).toBe(
      '<ol start="9"><li>Nine<ul><li>Dot<ul><li>(a) Letter</li></ul></li></ul></li><li>Ten</li></ol>',
    );
  });

  test('code keeps its indents, inside a fence that it cannot close', () => {
    expect(markdown(block('code', ['```', { spans: 'x_y', indent: 2 }]))).toBe('````\n```\n  x_y\n````');
  });

  test('footnotes are linked by page, and one with no reference stays a paragraph', () => {
    const page = (text) => [paragraph(['Claim', raised('1')]), block('footnote', `1 ${text}`, { marker: '1' })];
    const result = buildResult(page('First.'), page('Second.'), page('Third.').slice(1));
    expect(toMarkdown(result)).toBe('Claim[^1]\n\n[^1]: First.\n\nClaim[^1-2]\n\n[^1-2]: Second.\n\n1 Third.\n');
    expect(toHtml(result)).toMatch(/href="#note-1-2">1<.*\n<p id="note-1-2"/);
  });

  test('a paragraph goes on over the page artifacts between its parts', () => {
    const first = [paragraph({ spans: 'A bro-', join: 'dehyphenate' }), block('page-footer', '7')];
    const result = buildResult(first, [block('paragraph', 'ken word.', { continues: true })]);
    expect(toMarkdown(result)).toBe('A broken word.\n');
    expect(toMarkdown(result, { furniture: true })).toBe('A broken word.\n\n7\n');
    expect(toMarkdown({ ...result, pages: result.pages.slice(0, 1) })).toBe('A bro-\n');
    const { markdown: text, sourceMap } = toMappedMarkdown(result);
    expect(locate(sourceMap, text.indexOf('broken'), text.indexOf('.'))).toEqual([
      { page: 1, x0: 10, top: 0, x1: 30, bottom: 10 },
      { page: 2, x0: 0, top: 0, x1: 45, bottom: 10 },
    ]);
  });

  test('tables are pipes, or HTML when cells span', () => {
    expect(markdown(tableBlock([['a|b', 'c\nd']], 0))).toBe('| | |\n| --- | --- |\n| a\\|b | c d |');
    const spanning = buildResult([
      tableBlock([
        [['<b>', 1, 2], null],
        ['1', '2'],
      ]),
    ]);
    expect(toMarkdown(spanning).replaceAll('\n', '')).toBe(
      '<table><tr><th colspan="2">&lt;b&gt;</th></tr><tr><td>1</td><td>2</td></tr></table>',
    );
    expect(toMarkdown(spanning, { tables: 'pipe' })).toBe('| \\<b> | |\n| --- | --- |\n| 1 | 2 |\n');
    expect(() => toMarkdown(spanning, { tables: 'grid' })).toThrow(/^tables must be/);
  });

  test('a table over two pages is written once, and its cells map to their own pages', () => {
    const result = resultWithJoinedTable(['K', 'V'], [['a', '1']], [['b', 'two words']]);
    const { markdown: text, sourceMap } = toMappedMarkdown(result);
    expect(text).toBe('| K | V |\n| --- | --- |\n| a | 1 |\n| b | two words |\n\nAfter.\n');
    expect(locate(sourceMap, text.indexOf('two'), text.indexOf('words') + 1)).toEqual([
      { page: 2, row: 2, col: 1, x0: 1000, top: 10, x1: 2000, bottom: 20 },
    ]);
    expect(toText(result)).toBe('K\tV\na\t1\nb\ttwo words\n\nAfter.\n');
  });

  test('a figure refers to its images, and keeps its text', () => {
    const result = buildResult([block('figure', 'Axis', { images: [3], alt: 'A [b]' })]);
    expect(toMarkdown(result)).toBe('![A \\[b\\]](#page=1)\n\nAxis\n');
    expect(toMarkdown(result, { images: ({ page, index }) => `p ${page}-${index}.png` })).toContain('](p%201-3.png)');
    expect(toMarkdown(result, { images: false })).toBe('Axis\n');
  });
});

test('HTML keeps text, titles and addresses inert', () => {
  const result = buildResult([
    heading(2, '<i>&'),
    paragraph([{ text: 'x', link: 'https://a.org/"onclick="y', bold: true }]),
    block('code', '</pre>'),
  ]);
  result.metadata.title = '</title><script>';
  const page = toHtml(result);
  expect(page).toContain('<title>&lt;/title&gt;&lt;script&gt;</title>');
  expect(page).toContain('>&lt;i&gt;&amp;</h2>');
  expect(page).toContain('<a href="https://a.org/&quot;onclick=&quot;y"><strong>x</strong></a>');
  expect(page).toContain('<code>&lt;/pre&gt;</code>');
});

test('on a real document, the text under each source-map box is the mapped text', async () => {
  const { markdown: text, sourceMap } = toMappedMarkdown(await extract('examples/report.pdf'), { inlineStyles: false });
  const pdf = await open('examples/report.pdf');
  const sample = sourceMap.filter((_, i) => i % 5 === 0);
  expect(sample.length).toBeGreaterThan(50);
  for await (const page of pdf.pages()) {
    for (const entry of sample.filter(({ page: number }) => number === page.number)) {
      expect(page.crop(entry).text()).toContain(text.slice(entry.start, entry.end).replaceAll('\\', ''));
    }
  }
  await pdf.close();
});
