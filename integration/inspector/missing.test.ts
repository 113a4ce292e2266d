// What the inspector says about text that is not in the output.
import { expect, test } from 'vitest';
import { onePage, TestPdf } from '../../test/support/pdf.ts';
import { drawRows, drawRules, PROSE, SALES, XS } from '../../test/tables/support.ts';
import {
  choose,
  clipboard,
  downloadBy,
  getPageNumber,
  getText,
  openTab,
  press,
  useInspector,
  waitUntil,
} from './session.ts';

const { visit, show } = useInspector();

test('hidden text is counted, listed in full with its reason, and copied', async () => {
  const page = await show(
    onePage((it) =>
      it
        .lines(PROSE, 72, 100, { color: [1, 1, 1] })
        .text('Beyond', 700, 300)
        .text('the edge', 760, 300),
    ),
  );
  expect(await getText(page, '.empty')).toContain('It has no visible text. The Hidden tab has 2 texts');
  expect(await getText(page, '[value=hidden] .count')).toBe('2');
  await openTab(page, 'Hidden');
  await waitUntil(() => page.locator('.hidden-text h2').allTextContents()).toEqual(['background', 'off-page']);
  await press(page, 'Copy');
  expect(await clipboard(page)).toBe(`${PROSE.join('\n')}\n\nBeyond the edge`);
});

/** Pages 2 and 3 are scans, and the table on page 4 has a wrong total. */
function buildPartlyScanned() {
  const pdf = new TestPdf();
  pdf.page().lines(PROSE, 72, 100);
  for (let count = 0; count < 2; count++) {
    const pixels = Uint8Array.from({ length: 600 * 800 }, (_, index) => (index % 7 === 0 ? 0 : 255));
    const entries = '/Subtype /Image /Width 600 /Height 800 /ColorSpace /DeviceGray /BitsPerComponent 8';
    pdf.page().image(0, 0, 612, 792, pdf.stream(pixels, entries));
  }
  const page = pdf.page();
  drawRules(page, drawRows(page, [...SALES, ['Total', '190', '', '999.00']]), XS);
  return pdf.bytes();
}

test('scanned pages are announced on every page, and on download', async () => {
  const page = await show(buildPartlyScanned());
  expect(await getText(page, '#warnings')).toContain('NEEDS_OCRon pages 2–3');
  await press(page, 'Download all');
  await downloadBy(page, 'Markdown');
  await page.locator('#download-notice').waitFor();
  expect(await getText(page, '#download-notice')).toMatch(/made\.md may be incomplete.*NEEDS_OCRpages 2–3/);
  await press(page, 'Dismiss the warnings');
  await press(page, 'Next page');
  await waitUntil(() => getText(page, '.empty')).toContain('It needs OCR');
});

test('next and previous go through the warnings and diagnostics of the document', async () => {
  const page = await show(buildPartlyScanned());
  await press(page, 'Show all');
  await press(page, 'Next diagnostic');
  await waitUntil(() => getText(page, '.entries [aria-current=true]')).toContain('NEEDS_OCR');
  expect(await getPageNumber(page)).toBe('2');
  await press(page, 'Previous diagnostic');
  await waitUntil(() => getText(page, '.entries [aria-current=true]')).toContain('TABLE_TOTAL_MISMATCH');
  expect(await getPageNumber(page)).toBe('4');
  expect(Number(await page.locator('#diagnostic-marks rect').getAttribute('x'))).toBe(380);
});

test('an XFA placeholder is called one', async () => {
  const page = await show(
    onePage((it, pdf) => {
      it.text('Please wait... If this message is not eventually replaced, your viewer cannot display it.', 72, 100);
      const xml = '<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/"><template/></xdp:xdp>';
      pdf.catalog = `/NeedsRendering true /AcroForm << /Fields [] /XFA ${pdf.stream(xml)} >>`;
    }),
  );
  expect(await getText(page, '.empty')).toContain('placeholder of an XFA form');
});

test('a truncated file shows its text, and says why it is not drawn', async () => {
  const pdf = new TestPdf();
  for (let count = 0; count < 3; count++) pdf.page().lines(PROSE, 72, 100);
  const bytes = Buffer.from(pdf.bytes());
  const page = await visit();
  await choose(page, bytes.subarray(0, bytes.lastIndexOf('endstream') - 60), 'cut.pdf');
  await waitUntil(() => getText(page, '#warnings')).toContain('REPAIRED');
  await waitUntil(() => getText(page, '.markdown')).toContain('The committee met');
  await waitUntil(() => getText(page, '#sheet-status')).toMatch(/^This page cannot be drawn: /);
  expect(await getText(page, '#undrawn-words')).toContain('committee');
});
