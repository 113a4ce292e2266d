import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { CLI, createDirectoryWith } from '../support/workloads.ts';
import { INVOICE, STATEMENT, typeset } from './support.ts';

const run = (cwd: string, ...args: string[]) => spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });

test('one ledger from many files, in which a bad one stops nothing', () => {
  const directory = createDirectoryWith({
    'a.pdf': typeset(INVOICE),
    'b.pdf': 'not a PDF',
    'c.pdf': typeset(INVOICE.replace('440.60', '440.00')),
  });
  const { stdout, stderr, status } = run(directory, 'records', '.', '--template', 'invoice');
  expect(stdout.trimEnd().split('\n')).toEqual([
    'file,page,status,number,date,dueDate,currency,seller,buyer,net,tax,total,notes',
    'a.pdf,1,ok,INV-204,2025-03-14,,GBP,Norvik Ltd,,1200.5,240.1,1440.6,',
    expect.stringMatching(/^b\.pdf,,failed,+"?NOT_A_PDF/),
    expect.stringMatching(/^c\.pdf,1,check,INV-204,.*,1440,"?SUM_MISMATCH/),
  ]);
  expect(stderr).toContain('c.pdf: SUM_MISMATCH');
  expect(stderr).toContain('files: 3, failed: 1; records ok: 1, to check: 1');
  expect(status).toBe(1);
});

test('a statement has a line for each transaction, and its text is never a formula', () => {
  const directory = createDirectoryWith({ 'a.pdf': typeset(STATEMENT.replace('Salary', '=CMD()')) });
  const { stdout, status } = run(directory, 'records', 'a.pdf', '--template', 'statement');
  expect([stdout.split('\n')[3], status]).toEqual([
    "a.pdf,1,ok,4410-2291,2024-12-15,2025-01-14,GBP,2025-01-02,'=CMD(),1000,987.8,",
    0,
  ]);
  run(directory, 'records', 'a.pdf', '--template', 'statement', '-o', 'ledger.xlsx');
  const files = unzipSync(readFileSync(join(directory, 'ledger.xlsx')));
  expect(strFromU8(files['xl/workbook.xml'])).toMatch(/name="Rows".*name="Records"/);
  // 45659 is 2 January 2025.
  expect(strFromU8(files['xl/worksheets/sheet1.xml'])).toMatch(/<v>-12.2<\/v>.*<v>45659<\/v>/);
});

test('a template file serves records and batch, and a bad one stops both at once', () => {
  const template = JSON.stringify({ fields: { id: { type: 'id', labels: ['Invoice number'] } } });
  const directory = createDirectoryWith({
    'a.pdf': typeset(INVOICE),
    'good.json': Buffer.from(`\ufeff${template}`),
    'bad.json': template.replace('labels', 'label'),
  });
  const { stdout } = run(directory, 'records', 'a.pdf', '--template', 'good.json', '-f', 'ndjson');
  expect(JSON.parse(stdout)).toMatchObject({ file: 'a.pdf', status: 'ok', fields: { id: 'INV-204' } });
  const batch = ['batch', 'a.pdf', '-o', 'out', '-f', 'records'];
  run(directory, ...batch, '--template', 'good.json');
  expect(JSON.parse(readFileSync(join(directory, 'out/a.records.json'), 'utf8'))[0].fields).toEqual({ id: 'INV-204' });
  for (const args of [['records', 'a.pdf'], batch]) {
    expect(run(directory, ...args, '--template', 'bad.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('template.fields.id.label'),
    });
  }
  expect(run(directory, 'records', 'a.pdf', '--template', 'good.json', '-o', 'good.json').status).toBe(2);
});
