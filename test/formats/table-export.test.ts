import { execFileSync } from 'node:child_process';
import { DOMParser } from '@xmldom/xmldom';
import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import {
  exportTables,
  tablesToHtml,
  tablesToMarkdown,
  toCsv,
  toRecords,
  toRows,
  toTsv,
  toXlsx,
} from '../../src/output/public.ts';
import { table } from './results.ts';

const spanning = table(
  [
    [['Site', 2, 1], ['Sales', 1, 2], null],
    [null, 'Q1', 'Q2'],
    [['North', 2, 1], '1,200', '(3)'],
    [null, '5.5', ''],
  ],
  2,
);
const column = (texts, numbers = true) =>
  toRows(
    table(
      texts.map((text) => [text]),
      0,
    ),
    { numbers },
  ).flat();

test('CSV and TSV keep text exactly, with an empty line between tables', () => {
  const tables = [
    table([
      ['a,b', 'say "hi"'],
      ['two\nlines', '007'],
    ]),
    table([['x', '']]),
  ];
  expect(toCsv(tables)).toBe('"a,b","say ""hi"""\n"two\nlines",007\n\nx,\n');
  expect(toTsv(tables[1])).toBe('x\t\n');
});

test.each(['=1+1', '@SUM(A1)', '+A1', '-2+3', '-2*3', "-1+cmd|' /C calc'!A0", ' =x', '\t=x', '＝x'])(
  '%j is no formula',
  (text) => {
    expect(toCsv(table([[text]]))).toMatch(/^"?'/);
    expect(toCsv(table([[text]]), { escapeFormulas: false })).not.toMatch(/^"?'/);
  },
);

test.each(['-5.2', '+3%', '-', '--', '-$1 200', '-1e-5', '-0.41**', '-0.3 (0.1)', '-.5'])(
  '%j stays as it is',
  (text) => {
    expect(toCsv(table([[text]]))).toBe(`${text}\n`);
  },
);

test.each([
  [
    ['1,234.50', '(12)', '−3', '4-', '$ 5', '($6.50)', '12.3%', '1,23,456', '.5'],
    [1234.5, -12, -3, -4, 5, -6.5, 0.123, 123456, 0.5],
  ],
  [
    ['1.234,50', '1.234', '7,5 €', '1 000'],
    [1234.5, 1234, 7.5, 1000],
  ],
  [
    ['1,234', '0,5'],
    [1.234, 0.5],
  ],
  [
    ['1,234', '', 'n/a', '—'],
    [1234, null, 'n/a', null],
  ],
  [
    ['00123', '45678'],
    ['00123', '45678'],
  ],
  [
    ['12345678901234567890', '1.2.2020', '(5', '3-4'],
    ['12345678901234567890', '1.2.2020', '(5', '3-4'],
  ],
  [
    ['North', 'South', '7'],
    ['North', 'South', '7'],
  ],
])('the column %j is read as a whole', (texts, values) => {
  expect(column(texts)).toEqual(values);
});

test('a column that could go either way follows its table, or the mark that is given', () => {
  expect(
    toRows(
      table([
        ['2020', 'B'],
        ['1.234', '5,25'],
      ]),
      { numbers: true },
    ),
  ).toEqual([
    ['2020', 'B'],
    [1234, 5.25],
  ]);
  expect(column(['1.234'], ',')).toEqual([1234]);
});

test('records are keyed by every level of the header, and spans can repeat', () => {
  expect(toRecords(spanning, { numbers: true, repeatSpans: true })).toEqual([
    { Site: 'North', 'Sales / Q1': 1200, 'Sales / Q2': -3 },
    { Site: 'North', 'Sales / Q1': 5.5, 'Sales / Q2': null },
  ]);
  const [record] = toRecords(
    table([
      ['a', 'a', 'a 2', '', '__proto__'],
      ['1', '2', '3', '4', '5'],
    ]),
  );
  expect(Object.keys(record)).toEqual(['a', 'a 2', 'a 2 2', 'column 4', '__proto__']);
});

test('markup keeps spans, or repeats them', () => {
  expect(tablesToHtml(spanning)).toContain('<td rowspan="2">North</td>');
  expect(tablesToMarkdown(spanning, { repeatSpans: true })).toContain(
    '| Site | Sales | Sales |\n| --- | --- | --- |\n| Site | Q1 | Q2 |',
  );
});

test('XLSX has a sheet for each table, merged cells, numbers and no formula', async () => {
  const files = unzipSync(await toXlsx([spanning, table([['=1+1', '_x0041_']])], { numbers: true }));
  const [first, second, strings] = ['worksheets/sheet1', 'worksheets/sheet2', 'sharedStrings'].map((name) =>
    strFromU8(files[`xl/${name}.xml`]),
  );
  expect(first.match(/(?<=mergeCell ref=")[^"]+/g)).toEqual(['A1:A2', 'B1:C1', 'A3:A4']);
  expect(first).toContain('<v>1200</v>');
  expect(second).not.toContain('<f>');
  expect(strings).toMatch(/=1\+1.*_x005F_x0041_/s);
  expect(Object.keys(unzipSync(await toXlsx([])))).toContain('xl/worksheets/sheet1.xml');
});

test('XLSX keeps every character', async () => {
  const readStrings = async (text) =>
    strFromU8(unzipSync(await toXlsx(table([[text]], 0), { numbers: true }))['xl/sharedStrings.xml']);
  expect(await readStrings('1\uFFFD50')).toContain('>1\uFFFD50<');
  const special = fc.constantFrom(...'\uFFFD\uFFFF\uE000\u{1FFFE}\0\r\x81_<', '\uD800', '_x0041', 'fffd;');
  const unit = fc.oneof(special, fc.string({ unit: 'binary', maxLength: 1 }));
  const property = fc.property(fc.array(unit), async (units) => {
    const text = `a${units.join('')}`;
    const xml = await readStrings(text);
    expect(xml).not.toMatch(/[[\p{Cc}\uFFFE\uFFFF]--[\t\n\x7F-\x9F]]/v);
    const parser = new DOMParser({ normalizeLineEndings: String, onError: () => {} });
    const stored = parser.parseFromString(xml, 'text/xml').documentElement.textContent;
    expect(stored.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a large XLSX needs no worker thread', () => {
  const rows = Array.from({ length: 1000 }, (_, row) => Array.from({ length: 6 }, (_, col) => `cell ${row} ${col}`));
  const script = `import { readFileSync } from 'node:fs'; import { toXlsx } from './dist/index.js';
    process.stdout.write(await toXlsx(JSON.parse(readFileSync(0, 'utf8'))));`;
  const args = ['--permission', '--allow-fs-read=*', '--input-type=module', '-e', script];
  const files = unzipSync(execFileSync(process.execPath, args, { input: JSON.stringify(table(rows)) }));
  expect(strFromU8(files['xl/sharedStrings.xml'])).toContain('cell 999 5');
});

test('a format can be chosen at run time', async () => {
  expect(JSON.parse(await exportTables(spanning, 'json', { numbers: true }))[0].rows[2]).toEqual(['North', 1200, -3]);
  expect(JSON.parse(await exportTables(spanning, 'records'))[0].records).toHaveLength(2);
  await expect(exportTables(spanning, 'xls')).rejects.toThrow(/^format must be/);
  expect(() => toCsv(undefined)).toThrow(/^table must be/);
});

test('an empty row of a one-column table is not an empty line, which would end it', () => {
  expect(toCsv(table([['Name'], [''], ['Ada']]))).toBe('Name\n""\nAda\n');
});

const toNumbers = (rows) =>
  toRows(table(rows, 1), { numbers: true })
    .slice(1)
    .map((row) => row.slice(1));

test('a dash for nil is empty under `numbers`, and only then', () => {
  const rows = [
    ['', '2025', '2026'],
    ['Rent', '$ —', '–'],
    ['Wages', '$ 5', '— %'],
  ];
  expect(toNumbers(rows)).toEqual([
    [null, null],
    [5, null],
  ]);
  expect(toRows(table(rows, 1))).toEqual(rows);
});

test.each([
  [
    'its section',
    '|2025|2026; Sales:||; North|$ 90|$ 80; Growth:||; North|13 %|12 %; South|(8)|11; Staff:||; North|40|41',
    '|; 90|80; |; 0.13|0.12; -0.08|0.11; |; 40|41',
  ],
  ['a column beside amounts', '|Sales|Part; North|1,200|60%; South|800|40', '1200|0.6; 800|0.4'],
  [
    'a column that ends in another',
    '|2026; Statutory|21.0%; State|2.1; Other|(0.5); Effective|22.6%',
    '0.21; 0.021; -0.005; 0.226',
  ],
  ['its row', '|2025|2026; Sales|1,200|900; Margin|43.6%|44.6', '1200|900; 0.436|0.446'],
  ['no other measure under it', '|A|B; Male|45%|50%; Age|63|61', '0.45|0.5; 63|61'],
  ['no amount after it', '|2026; Sales|120; Margin|43%; Costs|70', '120; 0.43; 70'],
  ['no count beside it', '|Part|Count; North|60%|30; South|40%|20', '0.6|30; 0.4|20'],
])('a percent sign that is printed once applies to %s', (_, printed, expected) => {
  const values = toNumbers(printed.split('; ').map((row) => row.split('|')));
  expect(values.map((row) => row.join('|')).join('; ')).toBe(expected);
});

const readXml = async (tables, path) =>
  new DOMParser().parseFromString(strFromU8(unzipSync(await toXlsx(tables, { numbers: true }))[path]), 'text/xml');
const getAttributes = (xml, tag, name) => Array.from(xml.getElementsByTagName(tag), (node) => node.getAttribute(name));
const getSheetNames = async (titles) =>
  getAttributes(
    await readXml(
      titles.map((title) => ({ ...table([['a']]), title })),
      'xl/workbook.xml',
    ),
    'sheet',
    'name',
  );

test('XLSX shows numbers as they are printed', async () => {
  const texts = ['2026', '1,200.50', '$ (1,200)', '7.50 €', '12.5 %'];
  const styles = await readXml(table([texts], 0), 'xl/styles.xml');
  // Excel's built-in formats 1 and 4 are `0` and `#,##0.00`.
  expect(getAttributes(styles, 'xf', 'numFmtId')).toEqual(expect.arrayContaining(['1', '4']));
  expect(getAttributes(styles, 'numFmt', 'formatCode')).toEqual(['"$"#,##0;("$"#,##0)', '#,##0.00 "€"', '0.0%']);
});

test('a sheet is named by its title', async () => {
  const long = ['INCOME', 'CASH FLOWS'].map((end) => `UNAUDITED CONDENSED CONSOLIDATED STATEMENTS OF ${end}`);
  expect(await getSheetNames(['R&D: 2025/26', 'Sales', 'SALES', null, 'History', ...long])).toEqual([
    'R&D 2025 26',
    'Sales',
    'SALES (2)',
    'Table 4 (page 1)',
    'History (2)',
    '…STATEMENTS OF INCOME',
    '…STATEMENTS OF CASH FLOWS',
  ]);
});

test('sheet names are distinct and valid, whatever the titles', async () => {
  const title = fc.string({ unit: fc.constantFrom('a', 'A', ' ', "'", '/', '\0', '<', '😀', ' (2)', 'x'.repeat(14)) });
  const property = fc.asyncProperty(fc.array(title, { minLength: 1, maxLength: 6 }), async (titles) => {
    const names = await getSheetNames([...titles, ...titles]);
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(2 * titles.length);
    expect(names.filter((name) => name.length > 31 || !name.isWellFormed() || /^$|^'|'$|[/\0]/.test(name))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
