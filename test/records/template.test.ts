import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { parseTemplate } from '../../src/analysis/records/template-schema.ts';
import { INVOICE } from '../../src/analysis/records/templates/invoice.ts';
import { STATEMENT } from '../../src/analysis/records/templates/statement.ts';
import { extractRecords } from '../../src/index.ts';
import { onePage, TestPdf } from '../support/pdf.ts';
import { getCodes, readAll, readOne } from './support.ts';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

test('fields are found by label, pattern, region and font', async () => {
  const bytes = onePage((page) =>
    page
      .text('Harbour Office', 400, 50)
      .text('Vessel', 72, 100)
      .text('Arrival', 250, 100)
      .text('Northern Star', 72, 114)
      .text('3 März 2025', 250, 114)
      .text('Cleared under permit HP-4471 by', 72, 160)
      .text('A. Okafor', 300, 160, { font: 'Courier' })
      .text('Inspected: yes', 72, 200),
  );
  const fields = {
    vessel: { labels: ['VESSEL'] },
    arrival: { type: 'date', labels: ['Arrival'] },
    permit: { pattern: 'permit (\\S+)' },
    office: { region: { x0: 380, top: 20, x1: 600, bottom: 70, page: -1 } },
    officer: { font: 'courier' },
    inspected: { type: 'boolean', labels: ['Inspected'] },
    berth: { type: 'number', labels: ['Berth'] },
  };
  const [record] = await extractRecords(bytes, { fields });
  expect(record.fields).toEqual({
    vessel: 'Northern Star',
    arrival: '2025-03-03',
    permit: 'HP-4471',
    office: 'Harbour Office',
    officer: 'A. Okafor',
    inspected: true,
    berth: null,
  });
});

test("a user's columns and checks", async () => {
  const template = {
    fields: { pay: { type: 'amount', labels: ['Gross pay'] } },
    columns: {
      task: { labels: ['Task'] },
      hours: { type: 'number', labels: ['Hours'] },
      rate: { type: 'amount', labels: ['Rate'] },
      earned: { type: 'amount', labels: ['Earned'], key: true },
    },
    checks: [{ sum: ['rows.earned'], equals: ['pay'] }, { product: ['hours', 'rate'] }],
  };
  const text =
    'Task | | Hours | Rate | Earned\nLoading | | 7.5 | 20.00 | 150.00\nDriving | | 2 | 25.00 | 50.00\nGross pay | | | | 200.00';
  const record = await readOne(template, text);
  expect(record).toMatchObject({
    rows: [{ task: 'Loading', hours: 7.5, rate: 20, earned: 150 }, { earned: 50 }],
    diagnostics: [],
  });
  expect(getCodes(await readOne(template, text.replace('7.5', '8')))).toEqual(['PRODUCT_MISMATCH']);
});

test('splitOn starts a record at each new value', async () => {
  const template = { fields: { ticket: { type: 'id', labels: ['Ticket'] } }, splitOn: ['ticket'] };
  const records = await readAll(template, 'Ticket: A1\nTicket: A1\nTicket: B2', 'Ticket: C3');
  expect(records.map(({ fields }) => fields.ticket)).toEqual(['A1', 'B2', 'C3']);
});

const amount = { type: 'amount', labels: ['Sum'] };

test.each([
  ['receipt', 'template must be "invoice", "statement" or a template object'],
  [{}, 'template.fields: is required'],
  [{ fields: { a: { label: 'A' } } }, 'template.fields.a.label: unknown key'],
  [{ fields: { a: { labels: ['A', 3] } } }, 'template.fields.a.labels[1] must be a string'],
  [{ fields: { a: { labels: ['A'], type: 'money' } } }, 'template.fields.a.type must be one of'],
  [{ fields: { a: { pattern: '(' } } }, 'template.fields.a.pattern: Invalid regular expression'],
  [{ fields: { a: {} } }, 'template.fields.a: expected labels, pattern, region, font or party'],
  [JSON.parse('{"fields":{"__proto__":{}}}'), 'template.fields.__proto__: expected a name'],
  [{ fields: {}, columns: { a: amount } }, 'template.columns: expected exactly one column'],
  [
    { fields: { a: amount }, checks: [{ sum: ['a'], equals: ['b'] }] },
    'template.checks[0].equals[0]: expected one of [a]',
  ],
])('a bad template is BAD_OPTION with its path: %j', async (template, message) => {
  await expect(readOne(template, 'Text')).rejects.toMatchObject({
    code: 'BAD_OPTION',
    message: expect.stringContaining(message),
  });
});

test('the built-in templates and the example are valid, by the library and by the published schema', () => {
  const validate = new Ajv2020().compile(readJson('schema/template.schema.json'));
  for (const template of [INVOICE, STATEMENT, readJson('examples/templates/orders.json')]) {
    expect(parseTemplate(template)).toBe(template);
    expect([validate(template), validate.errors]).toEqual([true, null]);
  }
  expect(validate({ fields: { a: { label: 'A' } } })).toBe(false);
});

test('a value that its clipping path cuts off is reported, with the hidden rest', async () => {
  const pdf = new TestPdf();
  const page = pdf.page();
  page.raw('q 0 0 172 792 re W n').text('Advertiser: Committee for Better Roads', 50, 60, { size: 10 }).raw('Q');
  const [{ fields, diagnostics }] = await extractRecords(pdf.bytes(), { fields: { name: { labels: ['Advertiser'] } } });
  expect(fields.name).toBe('Committee for B');
  expect(diagnostics).toEqual([
    { code: 'FIELD_AMBIGUOUS', message: expect.stringContaining('"etter Roads"'), fields: ['name'] },
  ]);
});
