import { expect, test } from 'vitest';
import { createMathPage } from '../../test/support/math-page.ts';
import { onePage, TestPdf, textString } from '../../test/support/pdf.ts';
import { run } from '../support/programs.ts';
import {
  CLI,
  choose,
  clipboard,
  downloadBy,
  enterText,
  getGrid,
  getPageNumber,
  getText,
  onScreen,
  openTab,
  press,
  REPORT,
  useInspector,
  waitUntil,
} from './session.ts';

const { visit, show } = useInspector();

function form(text, value) {
  return onePage((page, pdf) => {
    page
      .text(text, 72, 100)
      .text('Owner:', 72, 160)
      .text('unseen words', 72, 400, { color: [1, 1, 1] });
    for (const y of [220, 240, 260]) page.rule(72, y, 540, y);
    for (const x of [72, 140, 540]) page.rule(x, 220, x, 260);
    page.text('Item', 76, 234).text('Note', 144, 234).text('First', 76, 254).text(value, 144, 254);
    const position = page.rectangle(120, 146, 500, 166);
    const field = page.annotation(`/Subtype /Widget /FT /Tx /T (owner) /V ${textString(value)} /F 4 /Rect ${position}`);
    pdf.catalog = `/AcroForm << /Fields [${field}] /DA (/Helv 10 Tf 0 g) >>`;
  });
}

test('pointing at either side lights the other', async () => {
  const page = await show(form('Alpha beta gamma', 'Ada'));
  await page.mouse.move(...(await onScreen(page, 80, 96)));
  expect(await getText(page, '.lit')).toBe('Alpha');
  expect(await getText(page, '#pointer')).toContain('Helvetica, 12 pt');
  await page.locator('.markdown').getByText('gamma').hover();
  expect(Number(await page.locator('#highlight rect').getAttribute('x'))).toBeCloseTo(132.7, 0);

  for (const [tab, ready, point, text] of [
    ['Tables', '.grid', [80, 250], 'First'],
    ['Fields', '.fields', [300, 156], 'Ada'],
    ['JSON', '.json', [80, 96], 'Alpha beta gamma'],
  ]) {
    await openTab(page, tab);
    await page.locator(ready).waitFor();
    await page.mouse.move(...(await onScreen(page, ...point)));
    expect(await getText(page, '.lit')).toContain(text);
  }
});

test('each layer can be switched on and off', async () => {
  const page = await show(form('Alpha beta gamma', 'Ada'));
  const shapes = () => page.locator('#layers :is(path, rect, line)').count();
  await press(page, 'Blocks');
  for (const layer of ['Chars', 'Words', 'Blocks', 'Rules', 'Tables', 'Hidden']) {
    await waitUntil(shapes).toBe(0);
    await press(page, layer);
    await waitUntil(shapes).toBeGreaterThan(0);
    await press(page, layer);
  }
  await page.mouse.move(...(await onScreen(page, 76, 396)));
  expect(await getText(page, '#pointer')).toMatch(/hidden \(.+\): “unseen words”/);
  expect(await getText(page, '.markdown')).not.toContain('unseen');
});

test('the keyboard turns pages and searches', async () => {
  const page = await show(REPORT);
  for (const [key, number] of [
    ['ArrowRight', '2'],
    ['End', '3'],
    ['PageDown', '3'],
    ['ArrowLeft', '2'],
    ['Home', '1'],
  ]) {
    await page.keyboard.press(key);
    expect(await getPageNumber(page)).toBe(number);
  }
  await page.keyboard.press('/');
  await page.keyboard.type('outlook');
  await waitUntil(() => getText(page, '#match-count')).toBe('1 of 1');
  await waitUntil(() => getText(page, '.markdown')).toContain('4 Outlook');
  expect(await page.locator('#matches .current').count()).toBe(1);
  await page.getByRole('searchbox').fill('example water');
  await waitUntil(() => getText(page, '#match-count')).toBe('4 of 4');
  await page.keyboard.press('Enter');
  expect([await getText(page, '#match-count'), await getPageNumber(page)]).toEqual(['1 of 4', '1']);
  await page.getByRole('searchbox').fill('zebra');
  await waitUntil(() => getText(page, '#match-count')).toBe('No matches');
});

test('next and previous match go on from the page on show, and Esc clears the search', async () => {
  const pdf = new TestPdf();
  for (let count = 0; count < 4; count++) pdf.page().text('One needle and another needle.', 72, 300 + 20 * count);
  const page = await show(pdf.bytes());
  await page.getByRole('searchbox').fill('needle');
  await waitUntil(() => getText(page, '#match-count')).toBe('1 of 8');
  const turnTo = async (number) => {
    await enterText(page, 'Page number', number);
    await waitUntil(() => page.locator('#matches .current').count()).toBe(0);
  };
  await turnTo('3');
  await press(page, 'Next match');
  expect(await getText(page, '#match-count')).toBe('5 of 8');
  await turnTo('2');
  await press(page, 'Previous match');
  expect(await getText(page, '#match-count')).toBe('4 of 8');
  await page.getByRole('searchbox').press('Escape');
  await waitUntil(() => page.locator('#matches rect').count()).toBe(0);
  expect(await getText(page, '#match-count')).toBe('');
});

test('the keyboard scrolls the panel that is in use', async () => {
  const page = await show(REPORT);
  await page.setViewportSize({ width: 1440, height: 400 });
  const getOffset = (selector) => page.locator(selector).evaluate((element) => element.scrollTop);
  await openTab(page, 'Markdown');
  await page.keyboard.press('ArrowDown');
  expect([await getOffset('#scroller'), await getOffset('#panel')]).toEqual([0, 60]);
  await page.keyboard.press('PageDown');
  expect(await getOffset('#panel')).toBeGreaterThan(200);
  expect(await getPageNumber(page)).toBe('1');
  await page.mouse.move(30, 200);
  await page.keyboard.press('ArrowDown');
  expect(await getOffset('#scroller')).toBe(60);
});

test('a choice is shown by its label', async () => {
  const page = await show(
    onePage((it, pdf) => {
      const entries = '/FT /Ch /Ff 131072 /T (country) /V (c2) /Opt [[(c1) (Germany)] [(c2) (France)]]';
      const field = it
        .text('Country:', 72, 160)
        .annotation(`/Subtype /Widget ${entries} /F 4 /Rect ${it.rectangle(130, 146, 300, 166)}`);
      pdf.catalog = `/AcroForm << /Fields [${field}] >>`;
    }),
  );
  await openTab(page, 'Fields');
  await waitUntil(() => getGrid(page)).toContainEqual([
    expect.stringContaining('Country'),
    'France',
    'country',
    'combo',
  ]);
});

test('a displayed formula is given as LaTeX, typeset, and tied to its box', async () => {
  const page = await show(
    createMathPage((pen) => {
      pen
        .showProse(100)
        .showProse(112)
        .moveTo(220, 140)
        .showVariable('y')
        .showRelation('=')
        .showFraction('a', 'b', true);
      pen.showProse(170);
    }),
  );
  expect(await getText(page, '.markdown')).toContain('\\frac{a}{b}');
  expect(await page.locator('.formula math mfrac mi').allTextContents()).toEqual(['a', 'b']);
  await page.locator('.formula').hover();
  expect(await page.locator('#highlight rect').count()).toBeGreaterThan(0);
});

test('its Markdown and JSON are those of the command line', async () => {
  const page = await show(REPORT);
  const json = JSON.parse(run('node', [CLI, 'json', REPORT]));
  await press(page, 'Download all');
  expect(JSON.parse((await downloadBy(page, 'JSON')).bytes)).toEqual(json);
  await press(page, 'Download all');
  expect(String((await downloadBy(page, 'Markdown')).bytes)).toBe(run('node', [CLI, 'markdown', REPORT]));
  await openTab(page, 'JSON');
  await page.locator('.json').waitFor();
  await press(page, 'Copy');
  expect(JSON.parse(await clipboard(page))).toEqual(json.pages[0]);
});

test('HTML and script in a PDF, and in its name, stay text', async () => {
  const [script, image] = ['<script>document.title="ran"</script>', '<img src=x onerror="document.title=1">'];
  const page = await show(form(script, image), `${image}.pdf`);
  expect(await getText(page, '#file-name')).toBe(`${image}.pdf`);
  expect(await getText(page, '.markdown')).toContain('document.title="ran"');
  await page.getByRole('searchbox').fill(script);
  await waitUntil(() => getText(page, '#match-count')).toBe('1 of 1');
  for (const [tab, ready] of [
    ['Tables', '.snippet'],
    ['Fields', '.fields'],
    ['JSON', '.json'],
    ['Markdown', '.markdown'],
  ]) {
    await openTab(page, tab);
    await page.locator(ready).first().waitFor();
    if (tab === 'Tables' || tab === 'Fields') expect((await getGrid(page)).flat()).toContain(image);
    if (tab === 'JSON') expect(await getText(page, '.json')).toContain('<script>');
    await page.mouse.move(...(await onScreen(page, 80, 96)));
    expect(await page.locator('body script, img:not([src="icon.svg"]), [onerror]').count()).toBe(0);
  }
  expect(await getText(page, '#pointer')).toContain('<script>');
  expect(await page.title()).toBe(`${image}.pdf · pdfquarry`);
});

test('shows progress through a long file, and its pages before the end', async () => {
  const pdf = new TestPdf({ compress: true });
  const lines = Array(50).fill('The quick brown fox jumps over the lazy dog, and then does so once more for luck.');
  const { content } = new TestPdf().page().lines(lines, 72, 120);
  for (let number = 1; number <= 520; number++) pdf.page().text(`Sheet ${number}.`, 72, 106).raw(content);
  const page = await visit();
  // What the page holds at the first report of progress from halfway or later.
  const halfway = page.evaluate(
    () =>
      new Promise((resolve) => {
        const look = () => {
          if (!(document.querySelector('#progress')?.value >= 0.5)) return;
          resolve(['#progress-text', '.markdown'].map((part) => document.querySelector(part)?.textContent));
        };
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
      }),
  );
  await choose(page, pdf.bytes(), 'long.pdf');
  expect(await halfway).toEqual([
    expect.stringMatching(/^Reading page \d+ of 520$/),
    expect.stringContaining('Sheet 1.'),
  ]);
  await page.keyboard.press('End');
  await waitUntil(() => getText(page, '.markdown')).toContain('Sheet 520.');
  await waitUntil(() => getText(page, '#progress-text')).toBe('Read 520 pages in this browser');
});
