import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { onePage, TestPdf } from '../../test/support/pdf.ts';
import { buildMergedRows, buildRegister, REGISTER_HEADER, SUMMARY } from '../../test/tables/register.ts';
import { drawRows, drawRules, PROSE, SALES, XS } from '../../test/tables/support.ts';
import { run } from '../support/programs.ts';
import {
  chooseJson,
  clipboard,
  doubleClick,
  downloadBy,
  drag,
  getGrid,
  getPageNumber,
  getText,
  onScreen,
  openTab,
  press,
  runCopiedCommand,
  startInspector,
  useInspector,
  waitUntil,
} from './session.ts';

const { scratch, show, visit } = useInspector();

/** SALES is between y 100 and 180 and SUMMARY between 400 and 464. The second page has only text. */
function buildTwoTables() {
  const pdf = new TestPdf();
  const page = pdf.page().lines(PROSE, 72, 240, { size: 10 });
  drawRules(page, drawRows(page, SALES), XS);
  drawRules(page, drawRows(page, SUMMARY, { top: 400, xs: [72, 220, 340] }), [72, 220, 340], [72, 340]);
  pdf.page().lines(PROSE, 72, 100, { size: 10 });
  const last = pdf.page().text('Costs', 72, 80, { size: 14, font: 'Helvetica-Bold' });
  drawRules(last, drawRows(last, SALES.with(0, ['Site', 'Days', 'Rate', 'Cost']), { top: 300 }), XS);
  return pdf.bytes();
}

async function showTables(file = buildTwoTables(), expectedRows = SALES) {
  const page = await show(file);
  await openTab(page, 'Tables');
  await waitUntil(() => getGrid(page)).toEqual(expectedRows);
  return page;
}

const getHeader = async (page) => (await getGrid(page))[0];
const isCorrected = async (page) => (await page.locator('#corrections').count()) > 0;
const parseCsv = (bytes) =>
  String(bytes)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));

async function removeLine(page, index) {
  await waitUntil(() => getHeader(page)).toBeDefined();
  await press(page, 'Edit columns');
  await page.locator('#guides .remove').nth(index).click();
}

test('next and previous go through the tables of the document, and a click selects one', async () => {
  const page = await showTables();
  expect(await page.getByLabel('Tables of the document').locator('option').allTextContents()).toEqual([
    expect.stringMatching(/^Table 1 of 3 · page 1/),
    expect.stringMatching(/^Table 2 of 3 · page 1/),
    'Table 3 of 3 · page 3 · Site, Days, Rate, Cost',
  ]);
  await page.mouse.click(...(await onScreen(page, 150, 440)));
  await waitUntil(() => getGrid(page)).toEqual(SUMMARY);
  await press(page, 'Next table');
  await waitUntil(() => getHeader(page)).toEqual(['Site', 'Days', 'Rate', 'Cost']);
  await press(page, 'Previous page');
  await page.getByText('No table found on this page').waitFor();
  await press(page, 'Previous table');
  await waitUntil(() => getGrid(page)).toEqual(SUMMARY);
  expect(await getPageNumber(page)).toBe('1');
});

test('Edit columns shows the lines of the selected table; neither it, a click nor a slip changes anything', async () => {
  const page = await showTables();
  await press(page, 'Next table');
  await waitUntil(() => getGrid(page)).toEqual(SUMMARY);
  await press(page, 'Edit columns');
  expect(await page.locator('#guides .column').count()).toBe(1);
  await page.mouse.click(...(await onScreen(page, 220, 430)));
  await drag(page, [235, 420], [280, 450]);
  await drag(page, [355, 420], [400, 450]);
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  expect(await getGrid(page)).toEqual(SUMMARY);
});

test('column lines are added, moved and removed, and each step is undone and redone', async () => {
  const page = await showTables();
  await doubleClick(page, 150, 130);
  const added = ['Region', '', 'Units', 'Price', 'Total'];
  await waitUntil(() => getHeader(page)).toEqual(added);
  await drag(page, [300, 130], [250, 130]);
  const moved = ['Region', '', '', 'Units Price', 'Total'];
  await waitUntil(() => getHeader(page)).toEqual(moved);
  await page.locator('#guides .remove').last().click();
  const removed = ['Region', '', '', 'Units Price Total'];
  await waitUntil(() => getHeader(page)).toEqual(removed);
  for (const header of [moved, added, SALES[0]]) {
    await page.keyboard.press('Control+z');
    await waitUntil(() => getHeader(page)).toEqual(header);
  }
  expect(await isCorrected(page)).toBe(false);
  for (const header of [added, moved, removed]) {
    await press(page, 'Redo');
    await waitUntil(() => getHeader(page)).toEqual(header);
  }
  await press(page, 'Reset');
  await waitUntil(() => getGrid(page)).toEqual(SALES);
});

test('the lines of a sideways table are dragged too', async () => {
  const pdf = onePage((page) => drawRules(page, drawRows(page, SALES), XS), { entries: '/Rotate 90' });
  const page = await showTables(pdf);
  await press(page, 'Edit columns');
  await drag(page, [660, 300], [660, 250]);
  await waitUntil(() => getHeader(page)).toEqual(['Region', '', 'Units Price', 'Total']);
});

test('an area is resized and drawn, and hides no other table on any page', async () => {
  const page = await showTables();
  await drag(page, [150, 180], [150, 148]);
  await waitUntil(() => getGrid(page)).toEqual(SALES.slice(0, 3));
  await press(page, 'Draw area');
  await drag(page, [60, 228], [400, 256]);
  await waitUntil(async () => (await getGrid(page)).flat().join(' ')).toContain('The committee met');
  await waitUntil(() => getText(page, '[value=tables] .count')).toBe('4');
  await press(page, 'Next page');
  await page.getByText('No table found on this page').waitFor();
  await press(page, 'Next page');
  await waitUntil(async () => (await getGrid(page)).slice(1)).toEqual(SALES.slice(1));
});

test("a tolerance's default changes nothing, rows from text are whole, and a bad setting is named", async () => {
  const page = await showTables();
  await page.getByText('Positions and tolerances').click();
  expect(await page.getByLabel('Snap').isDisabled()).toBe(true);
  await page.getByLabel('Columns from').selectOption('lines');
  await page.getByLabel('Rows from').selectOption('text');
  await page.getByLabel('Snap').fill('3');
  await waitUntil(() => getText(page, '#corrections')).toContain(
    '"verticalStrategy":"lines","horizontalStrategy":"text","snapTolerance":3',
  );
  expect(await getGrid(page)).toEqual(SALES);
  expect(await getText(page, '#content')).not.toContain('confidence');
  await page.getByLabel('Snap').clear();
  await page.getByLabel('Snap').fill('-1');
  await waitUntil(() => getText(page, '#settings-error')).toContain('snapTolerance must be');
});

test('the grid keeps its scroll position over a change', async () => {
  const xs = Array.from({ length: 10 }, (_, index) => 20 + 62 * index);
  const rows = ['Warehouse', '10,000.00', '20,000.00'].map((text) => Array(9).fill(text));
  const page = await showTables(
    onePage((it) => drawRules(it, drawRows(it, rows, { xs }), xs, xs)),
    rows,
  );
  await page.setViewportSize({ width: 1000, height: 800 });
  await page.locator('.grid').evaluate((grid) => grid.scrollTo(30, 0));
  await page.getByLabel('Header rows').fill('2');
  await waitUntil(() => page.locator('.grid thead tr').count()).toBe(2);
  await waitUntil(() => page.locator('.grid').evaluate((grid) => grid.scrollLeft)).toBe(30);
});

test('a line that is removed on page 1 corrects the whole table, in every download and in what is copied', async () => {
  const path = join('in put', "Ann's notices.pdf");
  mkdirSync(join(scratch, 'in put'));
  writeFileSync(join(scratch, path), buildRegister(3));
  const { match, stop } = await startInspector([path], scratch);
  onTestFinished(stop);
  const page = await visit(match[0]);
  await openTab(page, 'Tables');
  await removeLine(page, 1);
  const expectedRows = buildMergedRows(3);
  await waitUntil(() => getGrid(page)).toEqual(expectedRows);

  const csv = await downloadBy(page, 'Download CSV');
  expect([csv.name, parseCsv(csv.bytes)]).toEqual(["Ann's notices-table-1.csv", expectedRows]);
  const readWorkbook = ({ bytes }) =>
    Object.values(unzipSync(bytes))
      .map((part) => strFromU8(part))
      .join();
  const workbook = readWorkbook(await downloadBy(page, 'Download XLSX'));
  expect(workbook).toContain('Firm 107 Ltd York');
  expect(workbook).toContain('<v>752</v>');
  const downloadAll = async (name) => press(page, 'Download all').then(() => downloadBy(page, name));
  expect(readWorkbook(await downloadAll('Tables as XLSX'))).toContain('Firm 107 Ltd York');
  expect(String((await downloadAll('Markdown')).bytes)).toContain('Firm 107 Ltd York');
  expect(JSON.parse((await downloadAll('JSON')).bytes).tables.map(({ rows }) => rows)).toEqual([expectedRows, SUMMARY]);

  const expectedOutput = [...expectedRows, [''], ...SUMMARY];
  expect(parseCsv(await runCopiedCommand(page, scratch))).toEqual(expectedOutput);
  await press(page, 'Copy code');
  const code = (await clipboard(page)).replace("'pdfquarry'", `'${pathToFileURL('dist/index.js')}'`);
  expect(parseCsv(run('node', ['--input-type=module', '-e', code], scratch))).toEqual(expectedOutput);

  await press(page, 'Next page');
  await page.reload();
  await waitUntil(() => getGrid(page)).toEqual(expectedRows);
  expect(await getPageNumber(page)).toBe('2');
  await press(page, 'Undo');
  await waitUntil(() => getHeader(page)).toEqual(REGISTER_HEADER);
});

test('a chosen file and its corrections survive a reload', async () => {
  const path = join(scratch, 'chosen.pdf');
  writeFileSync(path, buildTwoTables());
  const page = await showTables(path);
  await removeLine(page, 0);
  await waitUntil(() => isCorrected(page)).toBe(true);
  await page.reload();
  await waitUntil(() => getHeader(page)).toEqual(['Region Units', 'Price', 'Total']);
});

test("corrections made on a facing page are saved, and loaded for next month's file", async () => {
  const page = await show(buildRegister(2, { facingShift: 60 }));
  await press(page, 'Next page');
  await openTab(page, 'Tables');
  await removeLine(page, 1);
  await waitUntil(() => getGrid(page)).toEqual(buildMergedRows(2));
  const saved = await downloadBy(page, 'Save corrections');
  expect(JSON.parse(saved.bytes)).toEqual([{ containing: ['Notice', 'Company', 'City'], columns: [160, 400] }]);

  const next = await show(buildRegister(3, { hasCover: true }));
  await openTab(next, 'Tables');
  await chooseJson(next, 'Load corrections', '[{ "columns": 3 }]');
  await waitUntil(() => getText(next, '#failure')).toContain('BAD_OPTION: corrections[0].columns');
  await press(next, 'Dismiss');
  await chooseJson(next, 'Load corrections', saved.bytes);
  await waitUntil(() => isCorrected(next)).toBe(true);
  await press(next, 'Next table');
  await waitUntil(() => getGrid(next)).toEqual(buildMergedRows(3));
});

test('a correction is narrowed to its page, or widened to every table of some pages', async () => {
  const page = await showTables();
  await removeLine(page, 0);
  const getCorrections = async () => JSON.parse(await getText(page, '#corrections'));
  await page.getByLabel('Applies to').selectOption('page');
  await waitUntil(getCorrections).toEqual([{ pages: 1, table: 1, columns: [300, 380] }]);
  await page.getByLabel('Applies to').selectOption('pages');
  await waitUntil(getCorrections).toEqual([{ pages: '1-', columns: [300, 380] }]);
  await press(page, 'Previous table');
  await waitUntil(() => getHeader(page)).toEqual(['Site Days', 'Rate', 'Cost']);
});
