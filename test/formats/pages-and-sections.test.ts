import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSearchIndex, toChunks, toMappedMarkdown, toMarkdown } from '../../src/output/public.ts';
import { buildSections, selectSection } from '../../src/output/sections.ts';
import { block, buildResult, heading, paragraph, RUNS, resultWithJoinedTable, trickyResult } from './results.ts';

const MARKERS = { pageMarkers: true };

test('every page has a marker, and a paragraph is divided at it', () => {
  const result = buildResult([paragraph('It starts')], [block('paragraph', 'and ends.', { continues: true })], []);
  result.pages[2].label = 'iii --> <b>';
  expect(toMarkdown(result)).toBe('It starts and ends.\n');
  expect(toMarkdown(result, MARKERS)).toBe(
    '<!-- page: 1 -->\n\nIt starts\n\n<!-- page: 2 -->\n\nand ends.\n\n<!-- page: 3, label: iii --&gt; &lt;b&gt; -->\n',
  );
});

test('a table is divided at a marker, and repeats its header', () => {
  const result = resultWithJoinedTable(['Item', 'Units'], [['Bolt', '1']], [['Nut', '2']]);
  const [, first, second] = toMarkdown(result, MARKERS).split(/<!--.*-->/);
  expect(first.match(/\w+/g)).toEqual(['Item', 'Units', 'Bolt', '1']);
  expect(second.match(/\w+/g)).toEqual(['Item', 'Units', 'Nut', '2', 'After']);
});

test('every word is after the marker of its page', async () => {
  const property = fc.property(trickyResult, (result) => {
    const { markdown, sourceMap } = toMappedMarkdown(result, MARKERS);
    expect(sourceMap.length).toBeGreaterThanOrEqual(toMappedMarkdown(result).sourceMap.length);
    for (const { start, page } of sourceMap) {
      expect(
        markdown
          .slice(0, start)
          .match(/^<!-- page: \d+/gm)
          .at(-1),
      ).toBe(`<!-- page: ${page}`);
    }
  });
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});

test('a section includes its subsections, and ends at the next heading that is not deeper', () => {
  const result = buildResult(
    [paragraph('Preface.'), heading(1, 'A'), paragraph('One.')],
    [heading(2, 'B'), paragraph('Two.'), heading(1, 'C')],
  );
  expect(buildSections(result).map((section) => [section.level, toMarkdown(selectSection(result, section))])).toEqual([
    [0, 'Preface.\n'],
    [1, '# A\n\nOne.\n\n## B\n\nTwo.\n'],
    [2, '## B\n\nTwo.\n'],
    [1, '# C\n'],
  ]);
});

test('chunks and hits carry only the warnings and diagnostics that concern them', async () => {
  const result = buildResult(
    [heading(1, 'A'), paragraph('One.'), heading(1, 'B'), paragraph('Two.')],
    [heading(1, 'C')],
  );
  const { x0, top, x1, bottom } = result.pages[0].blocks[3];
  result.pages[0].diagnostics = [{ code: 'TABLE_UNCERTAIN', message: '', box: { x0, top, x1, bottom } }];
  const repaired = { code: 'REPAIRED', page: null, message: '' };
  result.warnings = [repaired, repaired, { code: 'UNMAPPED_GLYPHS', page: 2, message: '' }];
  const getCodes = ({ warnings, diagnostics }) => [...warnings, ...diagnostics].map(({ code }) => code).join(' ');
  expect(toChunks(result).map(getCodes)).toEqual(['REPAIRED', 'REPAIRED TABLE_UNCERTAIN', 'REPAIRED UNMAPPED_GLYPHS']);
  expect((await createSearchIndex(result)).search('two')[0].diagnostics).toMatchObject([{ page: 1 }]);
});
