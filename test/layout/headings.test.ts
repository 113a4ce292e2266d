import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diagnoseHeadings } from '../../src/analysis/document/heading-diagnostics.ts';
import { parseNumbering } from '../../src/analysis/layout/numbering.ts';
import { extract, toMarkdown } from '../../src/index.ts';
import { TestPdf } from '../support/pdf.ts';
import {
  BODY,
  BOLD,
  buildDocument,
  drawRunIn,
  getBlocks,
  getOutline,
  listBlocks,
  listHeadings,
  paragraph,
  prose,
} from './pages.ts';

const ITALIC = { font: 'Times-Italic', size: 10 };
const LARGE = { ...BOLD, size: 14 };
const NAMES = ['Sources', 'Springs', 'Marshes', 'Mouths', 'Bridges', 'Mills'];

const listDiagnosticCodes = ({ pages }) => pages.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));

/** Draws each `[text, style]` over a paragraph. */
function drawSections(page, sections, top = 200) {
  for (const [index, [text, style]] of sections.entries()) {
    const baseline = top + 84 * index;
    paragraph(page.text(text, 72, baseline, style), 'Body', 72, baseline + 18);
  }
}

/** `pages` has the sections of each page. */
const buildSections = (pages, options = {}) =>
  buildDocument(
    pages.length,
    (page, number) => drawSections(paragraph(page, 'Before', 72, 130), pages[number - 1]),
    options,
  );

describe('parseNumbering', () => {
  test.each([
    ['4.2 Results', '1.1', [4, 2], 'Results'],
    ['2.0 Scope', '1', [2], 'Scope'],
    ['Section 2.05 Loans', '1.1', [2, 5], 'Loans'],
    ['IV. Method', 'I.', [4], 'Method'],
    ['(iii) Costs', '(i)', [3], 'Costs'],
    ['Chapter Two', 'chapter', [2], ''],
    ['ARTICLE IX. TERM', 'article', [9], 'TERM'],
    ['第十二章 总则', 'chapter', [12], '总则'],
    ['二十一、其他', '一', [21], '其他'],
    ['（三）风险', '(一', [3], '风险'],
    ['２【沿革】', '1', [2], '【沿革】'],
    ['제3장 총칙', 'chapter', [3], '총칙'],
  ])('reads %s', (text, scheme, path, words) => {
    const numbering = parseNumbering(text);
    expect(numbering).toMatchObject({ scheme, path });
    expect(text.slice(numbering?.length)).toBe(words);
  });

  test.each(['A river', 'Part of the plain', '2024 in review', 'Item prices', '第一次', ''])(
    'finds none in "%s"',
    (text) => {
      expect(parseNumbering(text)).toBeNull();
    },
  );
});

describe('the tree', () => {
  test('follows numbering where every level has one style', async () => {
    const titles = ['1 Sources', '1.1 Springs', '1.1.1 Wells', '1.2 Marshes', '2 Mouths', 'References'];
    const result = await buildSections([titles.map((title) => [title, BOLD])]);
    expect(listHeadings(listBlocks(result))).toEqual(titles.map((title, i) => `${[1, 2, 3, 2, 1, 1][i]} ${title}`));
  });

  test('puts lettered sections under Roman ones', async () => {
    const result = await buildSections([
      [
        ['I. SOURCES', BODY],
        ['A. Springs', ITALIC],
        ['B. Marshes', ITALIC],
        ['II. RIVER MOUTHS', BODY],
      ],
    ]);
    expect(listHeadings(listBlocks(result))).toEqual([
      '1 I. SOURCES',
      '2 A. Springs',
      '2 B. Marshes',
      '1 II. RIVER MOUTHS',
    ]);
  });

  test('makes appendices and small back matter siblings of the sections', async () => {
    const result = await buildSections([
      [
        ['1. Sources', LARGE],
        ['2. Mouths', LARGE],
      ],
      [
        ['References', BOLD],
        ['A. Gauges', LARGE],
        ['B. Maps', LARGE],
      ],
    ]);
    expect(listHeadings(listBlocks(result)).map((heading) => heading[0])).toEqual(['1', '1', '1', '1', '1']);
  });

  test('does not put a document under the stamp on its first page', async () => {
    const result = await buildDocument(3, (page, number) => {
      if (number === 1) page.text('FILED', 440, 130, { font: 'Helvetica-Bold', size: 22 });
      drawSections(
        page,
        NAMES.slice(2 * number - 2, 2 * number).map((name) => [name, { ...BOLD, size: 12 }]),
      );
    });
    expect(listHeadings(listBlocks(result))).toEqual(NAMES.map((name) => `1 ${name}`));
  });

  test('makes slide titles siblings, whatever their sizes', async () => {
    const pdf = new TestPdf();
    for (const [index, size] of [28, 28, 24, 28].entries()) {
      const page = pdf.page({ width: 720, height: 405 });
      page.text(NAMES[index], 50, 80, { font: 'Helvetica-Bold', size });
      page.lines(prose('Slide', 4, 320), 50, 140, { font: 'Helvetica', size: 16 });
    }
    const blocks = listBlocks(await extract(pdf.bytes(), { ocr: false, pages: '2-4' }));
    expect(listHeadings(blocks)).toEqual(['1 Springs', '1 Marshes', '1 Mouths']);
  });

  test('gives any outline of decimal numbers its own depths', async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 6 }),
        fc.boolean(),
        async (steps, isUniform) => {
          let path: number[] = [];
          const sections = steps.map((step, index) => {
            const depth = Math.min(step, path.length + 1);
            path = [...path.slice(0, depth - 1), (path[depth - 1] ?? 0) + 1];
            return [`${path.join('.')} ${NAMES[index]}`, { ...BOLD, size: isUniform ? 12 : 16 - 2 * depth }, depth];
          });
          expect(listHeadings(listBlocks(await buildSections([sections])))).toEqual(
            sections.map(([text, , depth]) => `${depth} ${text}`),
          );
        },
      ),
      { seed: 13, numRuns: 25 },
    );
  });
});

describe('headings', () => {
  test('take the number over each chapter', async () => {
    const result = await buildDocument(2, (page, number) => {
      page
        .text(`Chapter ${number}`, 72, 180, { ...BOLD, size: 18 })
        .text(NAMES[number], 72, 230, { ...BOLD, size: 24 });
      paragraph(page, 'Body', 72, 280);
    });
    expect(listHeadings(listBlocks(result))).toEqual(['1 Chapter 1 Springs', '1 Chapter 2 Marshes']);
  });

  test('keep their number when it has a line of its own', async () => {
    const result = await buildDocument(3, (page, number) => {
      paragraph(page, 'Before', 72, 130);
      page.text(`ARTICLE ${'I'.repeat(number)}.`, 306, 200, { ...BOLD, align: 'centre' });
      page.text(`${NAMES[number].toUpperCase()} AND WEIRS`, 306, 212, { ...BOLD, align: 'centre' });
      drawSections(page, [[`${number}.1 Scope`, LARGE]], 240);
    });
    expect(listHeadings(listBlocks(result)).slice(0, 3)).toEqual([
      '1 ARTICLE I. SPRINGS AND WEIRS',
      '2 1.1 Scope',
      '1 ARTICLE II. MARSHES AND WEIRS',
    ]);
  });

  test('may differ from the text only in their face', async () => {
    const result = await buildSections([NAMES.slice(0, 3).map((name) => [name, { font: 'Helvetica', size: 10 }])]);
    expect(listHeadings(listBlocks(result))).toEqual(['1 Sources', '1 Springs', '1 Marshes']);
  });

  test('are not sideways tab labels', async () => {
    const blocks = await getBlocks((page) =>
      paragraph(page.text('Annual accounts', 40, 500, { ...BOLD, size: 24, angle: -90 }), 'Body', 72, 200, {
        lines: 20,
      }),
    );
    expect(listHeadings(blocks)).toEqual([]);
  });

  test('are not the labels of a form', async () => {
    const blocks = await getBlocks((page) => {
      page.text('Weir inspection record', 72, 130, { ...BOLD, size: 18 });
      for (const [index, label] of ['Location', 'Inspector', 'Defect found', 'Next visit'].entries()) {
        page.text(label, 72, 180 + 26 * index, { ...BODY, size: 12 });
        page.text(`Entry for row ${index}`, 230, 180 + 26 * index, { font: 'Helvetica', size: 10 });
      }
    });
    expect(listHeadings(blocks)).toEqual(['1 Weir inspection record']);
  });
});

describe('a run-in heading', () => {
  test.each([
    ['bold', BOLD],
    ['plain', BODY],
  ])('with a number is split from its paragraph, in %s type', async (_, style) => {
    const blocks = await getBlocks((page) =>
      drawRunIn(paragraph(page, 'Body', 72, 140), '2.05 ', 'Repayment of Loans.', style, 210),
    );
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'heading 2.05', 'paragraph Each']);
    expect(blocks[1].text).toBe('2.05 Repayment of Loans.');
  });

  test('is not the first sentence of a numbered paragraph', async () => {
    const blocks = await getBlocks((page) => drawRunIn(page, '2.05 ', 'The loans mature yearly.', BODY, 210));
    expect(getOutline(blocks)).toEqual(['paragraph 2.05']);
  });

  const buildRunIns = (pageCount: number) =>
    buildDocument(pageCount, (page, number) => {
      drawSections(page, [[`${number} ${NAMES[number]}`, LARGE]]);
      drawRunIn(page, '', 'Water levels.', BOLD, 290);
    });

  test('with no number is the deepest heading, if several pages have one', async () => {
    expect(listHeadings(listBlocks(await buildRunIns(3))).slice(0, 3)).toEqual([
      '1 1 Springs',
      '2 Water levels.',
      '1 2 Marshes',
    ]);
  });

  test('with no number is emphasis on one page alone', async () => {
    const result = await buildRunIns(1);
    const [line] = listBlocks(result).at(-1).lines;
    expect(toMarkdown(result)).toContain('\n**Water levels.** Each ');
    expect(line.spans.map(({ text }) => text).join('')).toBe(line.text);
    expect(line.words.map(({ text }) => text).join(' ')).toBe(line.text);
  });
});

test('a heading that is nearly as likely to be emphasis has a diagnostic, and a clear one has none', () => {
  const page = { diagnostics: [] };
  const candidates = [0.4, 3].map((score, top) => ({
    page,
    score,
    numbering: null,
    block: { x0: 0, top, x1: 9, bottom: 9 },
  }));
  diagnoseHeadings(candidates, true);
  expect(page.diagnostics).toMatchObject([{ code: 'HEADING_UNCERTAIN', box: { top: 0 } }]);
});

describe('a skipped section number', () => {
  const buildNumbered = (numbers: string[], options = {}) =>
    buildSections(
      numbers.map((number, index) => [[`${number} ${NAMES[index]}`, LARGE]]),
      options,
    );

  test('has a diagnostic on the heading after it', async () => {
    const { pages } = await buildNumbered(['2.1', '2.2', '2.4']);
    expect(pages.map(({ diagnostics }) => diagnostics?.length)).toEqual([0, 0, 1]);
    expect(pages[2].diagnostics?.[0]).toMatchObject({
      code: 'HEADING_NUMBER_SKIPPED',
      box: { top: pages[2].blocks[1].top },
    });
  });

  test('has none when its page was not read', async () => {
    expect(listDiagnosticCodes(await buildNumbered(['2.1', '2.2', '2.3'], { pages: '1,3' }))).toEqual([]);
  });
});
