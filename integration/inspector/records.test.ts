import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INVOICE, STATEMENT, typeset } from '../../test/records/support.ts';
import { run } from '../support/programs.ts';
import {
  CLI,
  chooseJson,
  downloadBy,
  enterText,
  getGrid,
  getText,
  onScreen,
  openTab,
  press,
  runCopiedCommand,
  useInspector,
  waitUntil,
} from './session.ts';

const { scratch, show } = useInspector();

async function showRecords(text, template) {
  const bytes = typeset(text).bytes();
  writeFileSync(join(scratch, 'made.pdf'), bytes);
  const page = await show(bytes);
  await openTab(page, 'Records');
  await page.locator('#template-name').selectOption(template);
  return page;
}

test("a built-in template marks each value on the page, with its check, and downloads the command's ledger", async () => {
  const page = await showRecords(INVOICE, 'invoice');
  await waitUntil(() => getGrid(page)).toContainEqual(['total', '1440.60', '✓ net + tax = total']);
  expect(await getText(page, '#record-marks [data-name=total]')).toBe('total ✓');
  expect(await page.locator('#record-marks [data-name=rows]').count()).toBe(8);
  await page.mouse.move(...(await onScreen(page, 130, 81)));
  expect(await getText(page, '.lit')).toBe('INV-204');
  expect(String((await downloadBy(page, 'Download CSV')).bytes)).toBe(await runCopiedCommand(page, scratch));
});

test('a check that fails is shown with its difference, and one that cannot run is not said to hold', async () => {
  const page = await showRecords(STATEMENT.replace('£987.80', '£997.80'), 'statement');
  await waitUntil(() => page.locator('.checks li').allTextContents()).toEqual([
    '✗ opening + Σ amount = closingfails',
    '✓ balance changes by amount in each rowholds',
    expect.stringMatching(/^SUM_MISMATCH.* by 10/),
  ]);
  expect(await getText(page, '#record-marks [data-name=closing]')).toBe('closing ✗');
  await page.locator('#template-name').selectOption('invoice');
  await waitUntil(() => getText(page, '.checks')).toContain('– net + tax = totalnot run');
});

const buildPayslip = (name, day, pay) => `
  Employee: ${name}

  Paid on ${day} March 2025

  Week | Task | | | Earned
  A | Filing papers | | | 100.50
  B | Sorting mail | | | ${pay - 100}.00

  | | | Gross pay | ${pay}.50`;

test('a template is built by pointing, saved, and read by the CLI on another file', async () => {
  const page = await showRecords(buildPayslip('Ada Lovelace', 14, 350), 'custom');
  const clickAt = async (x, line) => page.mouse.click(...(await onScreen(page, x, 57 + 12 * line)));
  const waitForItem = (name) => page.getByLabel(`Name of ${name}`).waitFor();
  for (const [name, labelX, valueX, line] of [
    ['employee', 60, 120, 0],
    ['paidOn', 55, 105, 2],
    ['grossPay', 470, 550, 8],
  ]) {
    await press(page, 'Add field');
    await clickAt(labelX, line);
    await clickAt(valueX, line);
    await waitForItem(name);
  }
  await press(page, 'Add columns');
  for (const [name, x] of Object.entries({ task: 138, earned: 550 })) {
    await clickAt(x, 4);
    await waitForItem(name);
  }
  await page.keyboard.press('Escape');
  await press(page, 'Add check');
  await page.locator('.checks .holds').waitFor();
  await enterText(page, 'Name of grossPay', 'pay');
  await waitUntil(() => getGrid(page)).toContainEqual(['pay', '350.50', '✓ Σ earned = pay']);

  const saved = await downloadBy(page, 'Save template');
  writeFileSync(join(scratch, saved.name), saved.bytes);
  writeFileSync(join(scratch, 'next.pdf'), typeset(`Notice\n\n${buildPayslip('Bo Li', 28, 420)}`).bytes());
  const [record] = JSON.parse(
    run('node', [CLI, 'records', 'next.pdf', '--template', saved.name, '-f', 'json'], scratch),
  );
  expect(record).toMatchObject({
    status: 'ok',
    fields: { employee: 'Bo Li', paidOn: '2025-03-28', pay: 420.5 },
    rows: [
      { task: 'Filing papers', earned: 100.5 },
      { task: 'Sorting mail', earned: 320 },
    ],
  });

  await press(page, 'Remove pay');
  await waitUntil(() => page.locator('.checks').count()).toBe(0);
  await press(page, 'Undo');
  await page.locator('.checks .holds').waitFor();
  await chooseJson(page, 'Load template', '{ "fields": { "a": { "type": "money" } } }');
  await waitUntil(() => getText(page, '#failure')).toContain('template.fields.a.type');
});

test('a value with no label is read by its position', async () => {
  const page = await showRecords(INVOICE, 'custom');
  await press(page, 'Add field');
  await press(page, 'No label');
  await page.mouse.click(...(await onScreen(page, 60, 57)));
  await waitUntil(() => getGrid(page)).toContainEqual(['value', 'Norvik Ltd', '']);
});
