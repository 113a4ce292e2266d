import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findJsonEnd, findTextEnd, MAX_RESPONSE_CHARS, sliceTable } from '../../src/interfaces/mcp/paging.ts';
import { resultWithJoinedTable } from '../formats/results.ts';

function splitText(text, findEnd) {
  const parts = [];
  for (let offset = 0; offset < text.length; offset += parts.at(-1).length) {
    parts.push(text.slice(offset, findEnd(text, offset)));
  }
  return parts;
}

test('JSON is never cut inside a string', async () => {
  const string = fc.string({ unit: fc.constantFrom('"', '\\', ',', 'a', '😀'), minLength: 1 });
  const property = fc.property(
    fc.array(fc.tuple(string, fc.integer({ min: 1, max: 9000 })), { minLength: 8 }),
    (specs) => {
      const strings = specs.map(([text, count]) => text.repeat(count));
      const parts = splitText(JSON.stringify(strings), findJsonEnd);
      expect(parts.flatMap((part) => JSON.parse(`[${part.replace(/^\[/, '').slice(0, -1)}]`))).toEqual(strings);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('text is cut after a paragraph, and never inside a character', () => {
  const paragraph = `${'word '.repeat(99)}end.\n\n`;
  const [first, ...rest] = splitText(paragraph.repeat(200), findTextEnd);
  expect([first.length % paragraph.length, rest.length]).toEqual([0, 1]);
  expect(splitText(`a${'😀'.repeat(40_000)}`, findTextEnd).map((part) => part.isWellFormed())).toEqual([true, true]);
});

test('a long table is divided between rows, and each slice has the headers', () => {
  const rows = Array.from({ length: 700 }, (_, index) => [`Item${index}`, 'x'.repeat(100)]);
  const [table] = resultWithJoinedTable(['Name', 'Value'], rows, rows).tables;
  const slices = sliceTable(table);
  expect(slices.flatMap((slice) => slice.rows)).toEqual(table.rows);
  expect(slices.map((slice) => JSON.stringify(slice).length < MAX_RESPONSE_CHARS)).toEqual([true, true, true]);
  expect(slices[1]).toMatchObject({ firstRow: slices[0].rows.length, headerRows: 0, columnHeaders: ['Name', 'Value'] });
});
