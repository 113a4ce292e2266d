// LibreOffice converts our workbooks to flat OpenDocument, which states the type that it gave each cell.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DOMParser } from '@xmldom/xmldom';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { INVOICE, typeset } from '../../test/records/support.ts';
import { onePage } from '../../test/support/pdf.ts';
import { drawRows, drawRules } from '../../test/tables/support.ts';
import { run } from '../support/programs.ts';

const directory = mkdtempSync(join(tmpdir(), 'libreoffice-'));
const XS = [72, 170, 250, 340, 420];
const ROWS = [
  ['Item', 'Code', 'Amount', 'Change'],
  ['=1+1', '007', '1,234.50', '12.5%'],
  ['Pumps & <valves>', '012', '(80.25)', '3.0%'],
  ['Pipes', '031', '7.00', '-1.5%'],
];

beforeAll(() => {
  const runCli = (args) => run('node', [resolve('dist/cli.js'), ...args.split(' ')], directory);
  writeFileSync(
    join(directory, 'table.pdf'),
    onePage((page) => drawRules(page, drawRows(page, ROWS, { xs: XS }), XS, XS)),
  );
  writeFileSync(join(directory, 'invoice.pdf'), typeset(INVOICE).bytes());
  runCli('tables table.pdf --numbers -o tables.xlsx');
  runCli('records invoice.pdf --template invoice -o ledger.xlsx');
  const profile = `-env:UserInstallation=${pathToFileURL(join(directory, 'profile'))}`;
  run('soffice', [profile, '--headless', '--convert-to', 'fods', 'tables.xlsx', 'ledger.xlsx'], directory);
});
afterAll(() => rmSync(directory, { recursive: true }));

/** Each sheet by name, as rows of `type value`. Empty cells are left out. */
function readSheets(name) {
  const document = new DOMParser().parseFromString(readFileSync(join(directory, `${name}.fods`), 'utf8'), 'text/xml');
  const findAll = (parent, tag) => Array.from(parent.getElementsByTagName(tag));
  const describeCell = (cell) => {
    const type = cell.hasAttribute('table:formula') ? 'formula' : cell.getAttribute('office:value-type');
    const value =
      cell.getAttribute('office:value') ?? cell.getAttribute('office:date-value') ?? cell.textContent.trim();
    return type ? Array(Number(cell.getAttribute('table:number-columns-repeated') ?? 1)).fill(`${type} ${value}`) : [];
  };
  return Object.fromEntries(
    findAll(document, 'table:table').map((sheet) => [
      sheet.getAttribute('table:name'),
      findAll(sheet, 'table:table-row')
        .map((row) => findAll(row, 'table:table-cell').flatMap(describeCell))
        .filter((row) => row.length > 0),
    ]),
  );
}

test('a table has numbers and percentages, and keeps codes and formulas as text', () => {
  expect(Object.values(readSheets('tables'))).toEqual([
    [
      ROWS[0].map((name) => `string ${name}`),
      ['string =1+1', 'string 007', 'float 1234.5', 'percentage 0.125'],
      ['string Pumps & <valves>', 'string 012', 'float -80.25', 'percentage 0.03'],
      ['string Pipes', 'string 031', 'float 7', 'percentage -0.015'],
    ],
  ]);
});

test('a ledger has dates and numbers on both sheets', () => {
  const { Records, Rows } = readSheets('ledger');
  const start = [
    'string invoice.pdf',
    'float 1',
    'string ok',
    'string INV-204',
    'date 2025-03-14',
    'string GBP',
    'string Norvik Ltd',
  ];
  expect(Records.slice(1)).toEqual([[...start, 'float 1200.5', 'float 240.1', 'float 1440.6']]);
  expect(Rows[1]).toEqual([...start, 'string Copy paper', 'float 3', 'float 0.1', 'float 0.3']);
});
