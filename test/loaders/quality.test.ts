import { expect, test } from 'vitest';
import { splitResult } from '../../src/interfaces/loaders/documents.ts';
import { buildResult, heading, paragraph } from '../formats/results.ts';

test.each([
  [
    'chunks',
    [
      ['UNMAPPED_GLYPHS', undefined],
      [undefined, 'TABLE_UNCERTAIN'],
    ],
  ],
  [
    'pages',
    [
      ['UNMAPPED_GLYPHS', undefined],
      [undefined, 'TABLE_UNCERTAIN'],
    ],
  ],
  [
    'blocks',
    [
      ['UNMAPPED_GLYPHS', undefined],
      [undefined, 'TABLE_UNCERTAIN'],
    ],
  ],
  ['document', [['UNMAPPED_GLYPHS', 'TABLE_UNCERTAIN']]],
])('in mode %s, a document has the codes that concern it', (mode, expected) => {
  const result = buildResult([heading(1, 'A'), paragraph('One.')], [heading(1, 'B')]);
  result.warnings = [{ code: 'UNMAPPED_GLYPHS', page: 1, message: '' }];
  result.pages[1].diagnostics = [{ code: 'TABLE_UNCERTAIN', message: '', box: result.pages[1].blocks[0] }];
  const documents = splitResult(result, { mode }).filter(({ text }) => text !== 'One.');
  expect(documents.map(({ metadata }) => [metadata.pageWarnings, metadata.diagnostics])).toEqual(expected);
});
