import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareRecords, generateDocument } from '../../bench/records/score.mjs';
import { fromDecimal, sumDecimals } from '../../src/analysis/records/decimal.ts';
import { extractRecords } from '../../src/index.ts';
import { getCodes, getColumn, INVOICE, readAll, readOne, STATEMENT, typeset } from './support.ts';

test('debits and credits are signed, and dates get their year and are carried down', async () => {
  const record = await readOne('statement', STATEMENT);
  expect(record.fields).toEqual({
    account: '4410-2291',
    from: '2024-12-15',
    to: '2025-01-14',
    currency: 'GBP',
    opening: 100,
    closing: 987.8,
  });
  expect(record.rows).toEqual([
    { date: '2024-12-20', description: 'Corner Bakery Ref 7712', amount: -12.2, balance: 87.8 },
    { date: '2024-12-20', description: 'Total Energies', amount: -100, balance: -12.2 },
    { date: '2025-01-02', description: 'Salary', amount: 1000, balance: 987.8 },
  ]);
  expect(record.diagnostics).toEqual([]);
});

const buildSingle = (opening: string, amount: string, closing: string, note = '') => `
  Opening balance: ${opening}
  Closing balance: ${closing}
  ${note}

  Date | Description | Amount
  14.03.2025 | Transfer | ${amount}`;

test.each([
  ['2,000.00', '-1,234.50', '765.50'],
  ['2.000,00', '1.234,50-', '765,50'],
  ['2 000,00 €', '- 1 234,50 €', '765,50 €'],
  ["2'000.00", "(1'234.50)", '765.50'],
  ['$2,000.00 CR', '$1,234.50 DR', '$765.50 CR'],
  ['2.000,00 H', '1.234,50 S', '765,50 H'],
  ['2,000.00', '1,234.50', '765.50'],
])('%s and %s make %s', async (opening, amount, closing) => {
  const record = await readOne('statement', buildSingle(opening, amount, closing));
  expect(record).toMatchObject({
    fields: { opening: 2000, closing: 765.5 },
    rows: [{ amount: -1234.5 }],
    diagnostics: [],
  });
});

test('on a card statement, a payment lowers the balance', async () => {
  const record = await readOne('statement', buildSingle('$52.76', '$100.00 CR', '$47.24 CR', 'Credit limit: $900.00'));
  expect(record).toMatchObject({
    fields: { opening: 52.76, closing: -47.24 },
    rows: [{ amount: -100 }],
    diagnostics: [],
  });
});

test('a balance that is brought forward is no row, and an error after it is not hidden', async () => {
  const [start, end] = STATEMENT.split(/(?=02 Jan)/);
  const pages = [
    `${start}| Balance carried forward | | | 12.20 DR`,
    `| Balance brought forward | | | 12.20 DR\n${end}`,
  ];
  const records = await readAll('statement', ...pages);
  expect(records.map((record) => [getColumn(record, 'amount'), getCodes(record)])).toEqual([[[-12.2, -100, 1000], []]]);
  const misprinted = await readOne('statement', pages[0], pages[1].replace('1,000.00', '1,900.00'));
  expect(getColumn(misprinted, 'amount')).toEqual([-12.2, -100, 1900]);
  expect(getCodes(misprinted)).toEqual(['SUM_MISMATCH', 'BALANCE_MISMATCH']);
  expect(misprinted.diagnostics[1].message).toContain('row 3 (page 2)');
});

test('each account is a record, and takes the period from the first', async () => {
  const second = STATEMENT.replace('4410-2291', '4410-7000').replace(/Period.*/, '');
  const records = await readAll('statement', `${STATEMENT}\n${second}`);
  expect(records).toMatchObject([
    { fields: { account: '4410-2291' }, diagnostics: [] },
    { fields: { account: '4410-7000', to: '2025-01-14' }, rows: [{ date: '2024-12-20' }, {}, {}], diagnostics: [] },
  ]);
});

test('an account without transactions reconciles if its balances are equal', async () => {
  expect(getCodes(await readOne('statement', 'Opening balance: 10.00\nClosing balance: 10.00'))).toEqual([]);
  expect(getCodes(await readOne('statement', 'Opening balance: 10.00\nClosing balance: 12.00'))).toEqual([
    'SUM_MISMATCH',
  ]);
});

test('an invoice is no statement', async () => {
  expect(getCodes(await readOne('statement', INVOICE))).toEqual(['TEMPLATE_MISMATCH']);
});

test('sums are exact', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -1e12, max: 1e12 })), (cents) => {
      const expected = cents.reduce((sum, value) => sum + value, 0) / 100;
      expect(fromDecimal(sumDecimals(cents.map((value) => value / 100)))).toBe(expected);
    }),
    { seed: 15 },
  );
});

test.each(['invoice', 'statement'])('generated layouts of the template %s', { timeout: 60_000 }, async (template) => {
  const results = [];
  for (let layout = 0; layout < 40; layout++) {
    const { bytes, records } = generateDocument(template, `${template}-test${layout}`, 0);
    results.push(...compareRecords(records, await extractRecords(bytes, template)));
  }
  expect(results.filter(({ isRight }) => isRight).length / results.length).toBeGreaterThan(0.97);
  expect(results.filter(({ isSilent, name }) => isSilent && name !== 'rows.description')).toEqual([]);
});

test.each([
  ['its label', 'Solde débiteur au 30.06.2025 | | | 100,10'],
  ['its column', 'Nouveau solde | | 100,10 |'],
])('a balance without a sign is a debit by %s', async (_, closing) => {
  const text = `Date | Libellé | | Débit | Crédit
    | Ancien solde au 31.05.2025 | | | 1 200,00
    02.06 | Loyer | | 1 300,10
    | ${closing}`;
  expect(await readOne('statement', text)).toMatchObject({ fields: { closing: -100.1 }, diagnostics: [] });
});

test('without a label, the closing balance is the last running one', async () => {
  const record = await readOne('statement', STATEMENT.replace(/.*Closing.*/, ''));
  expect(record).toMatchObject({ fields: { closing: 987.8 }, diagnostics: [] });
});

describe('statements as banks print them', () => {
  const PERIOD = 'Period: 1 Mar 2025 to 31 Mar 2025';
  const TABLE = 'Date | Details | | | Amount\n04 Mar | Salary | | | 500.00\n09 Mar | Rent | | | -300.00';

  test('a balance under an unknown label is the printed amount that reconciles', async () => {
    const record = await readOne('statement', `${PERIOD}\nCarryover | 100.00\nClosing balance | 300.00\n\n${TABLE}`);
    expect(record.fields).toMatchObject({ opening: 100, closing: 300 });
    expect(record.diagnostics).toEqual([]);
  });

  test('a summary after the transactions starts no record', async () => {
    const records = await readAll(
      'statement',
      `${PERIOD}\n\n${TABLE}`,
      'Opening balance | | | | 100.00\nMoney in | | | | 500.00\nClosing balance | | | | 300.00',
    );
    expect(records.map(({ fields, rows }) => [fields.opening, fields.closing, rows.length])).toEqual([[100, 300, 2]]);
  });

  test('a CR under an amount makes it a credit', async () => {
    const record = await readOne(
      'statement',
      `${PERIOD}\nPrevious balance | 90.00\nNew balance | 40.00\nMinimum payment | 5.00\n
      Date | Details | | | Amount\n04 Mar | Payment | | | 90.00\n| | | | CR\n09 Mar | Books | | | 40.00`,
    );
    expect(getColumn(record, 'amount')).toEqual([-90, 40]);
  });

  test('lists of checks side by side are all read', async () => {
    const pdf = typeset(`${PERIOD}\nOpening balance | 1,000.00\nClosing balance | 400.00`);
    const page = pdf.page();
    const rows = ['Date Check Amount Date Check Amount', '03/05 2201 -100.00 03/26 2204 -300.00', '03/14 2202 -200.00'];
    for (const [row, text] of rows.entries())
      for (const [column, cell] of text.split(' ').entries())
        page.text(cell, 50 + 80 * column, 60 + 12 * row, { size: 9 });
    const [record] = await extractRecords(pdf.bytes(), 'statement');
    expect(record.rows.map(({ date, amount }) => `${date} ${amount}`)).toEqual([
      '2025-03-05 -100',
      '2025-03-26 -300',
      '2025-03-14 -200',
    ]);
    expect(record.diagnostics).toEqual([]);
  });

  test('labels may follow their balances', async () => {
    const { fields } = await readOne('statement', '980,50 | Saldo iniziale\n\n1.391,20 | Saldo finale');
    expect(fields).toMatchObject({ opening: 980.5, closing: 1391.2 });
  });

  test.each([
    ['Nº de tarjeta: 4940 **** **** 3318', '4940 **** **** 3318'],
    ['Card number: 4998 XXXX XXXX 2093', '4998 XXXX XXXX 2093'],
    ['BE68 5390 0754 7034 EUR', 'BE68 5390 0754 7034'],
    ['Current account', null],
  ])('the account of "%s" is %s, never one in a transaction', async (line, expected) => {
    const { fields } = await readOne('statement', `${line}\n${PERIOD}\n\n${TABLE}\n| DE02 1203 0000 0000 2020 51`);
    expect(fields.account).toBe(expected);
  });
});

test.each(['01 - 30 Apr 2025', 'vom 1. bis 30. April 2025', 'du 1er au 30 avril 2025', '1.-30.04.2025'])(
  'the period "%s" names its month once',
  async (period) => {
    const { fields } = await readOne('statement', `${period}\nOpening balance | 1.00\nClosing balance | 1.00`);
    expect(fields).toMatchObject({ from: '2025-04-01', to: '2025-04-30' });
  },
);

test('a column of accrued fees beside the amounts is no column of debits', async () => {
  const record = await readOne(
    'statement',
    `Period: 1 Mar 2025 to 31 Mar 2025\nOpening balance | 100.00\n
    Date | Details | Amount | Balance | Charges\n04 Mar | Rent | -60.00 | 40.00 | 8.50`,
  );
  expect(getColumn(record, 'amount')).toEqual([-60]);
});

test("a statement that follows another bank's inherits nothing from it", async () => {
  const other = `IBAN DE02 1203 0000 0000 2020 51\nKontostand am 01.01.2025 | 10,00\n
  Datum | Vorgang | | | Betrag\n03.01.2025 | Zinsen | | | 1,50\n\nKontostand am 31.01.2025 | 11,50`;
  const [, second] = await readAll('statement', STATEMENT, other);
  expect(second.fields).toMatchObject({ from: null, to: null, currency: null, opening: 10, closing: 11.5 });
});
