// Prose and pages for the layout tests.
import { extract, open } from '../../src/index.ts';
import { onePage, type TestPage, TestPdf, textWidth } from '../support/pdf.ts';

const WORDS = 'the river runs past old mills and under three stone bridges before it meets a wider plain'.split(' ');

export const BODY = { font: 'Times-Roman', size: 10 };
export const BOLD = { font: 'Times-Bold', size: 10 };
export const LEADING = 12;

/** `count` full lines of lower-case prose, of which the first starts with `opening` and the last ends with `ending`. */
export function prose(opening: string, count: number, width: number, ending = 'end.'): string[] {
  let next = opening.length;
  return Array.from({ length: count }, (_, index) => {
    const tail = index === count - 1 ? ` ${ending}` : '';
    let line = index === 0 ? opening : WORDS[next++ % WORDS.length];
    while (textWidth(`${line} ${WORDS[next % WORDS.length]}${tail}`, BODY) < width)
      line += ` ${WORDS[next++ % WORDS.length]}`;
    return line + tail;
  });
}

export const paragraph = (
  page: TestPage,
  opening: string,
  x: number,
  baseline: number,
  { lines = 4, width = 460, ending = 'end.' } = {},
) => page.lines(prose(opening, lines, width, ending), x, baseline, BODY);

export const getPage = async (draw: (page: TestPage, pdf: TestPdf) => unknown) => (await open(onePage(draw))).page(1);

export const getBlocks = async (draw: (page: TestPage, pdf: TestPdf) => unknown) => (await getPage(draw)).blocks();

/** `draw` is called for each page, with its number. */
export function buildDocument(
  count: number,
  draw: (page: TestPage, number: number, pdf: TestPdf) => unknown,
  options = {},
) {
  const pdf = new TestPdf();
  for (let number = 1; number <= count; number++) draw(pdf.page(), number, pdf);
  return extract(pdf.bytes(), { ocr: false, ...options });
}

/** Each block as its kind and first word. */
export const getOutline = (blocks) => blocks.map(({ kind, text }) => `${kind} ${text.split(/\s/)[0]}`.trim());

/** The words in capitals, which the tests use as signposts. */
export const signposts = (text: string) => text.match(/\b[A-Z]{3,}\b/g);

export const listBlocks = ({ pages }) => pages.flatMap(({ blocks }) => blocks);

/** Each heading as its level and text. */
export const listHeadings = (blocks) =>
  blocks.filter(({ kind }) => kind === 'heading' || kind === 'title').map(({ level, text }) => `${level} ${text}`);

/** Draws `title` at the start of the first line of a paragraph. */
export function drawRunIn(page, number: string, title: string, style, baseline: number) {
  const titleX = 72 + textWidth(number, BODY);
  const textX = titleX + textWidth(`${title} `, style);
  if (number !== '') page.text(number, 72, baseline, BODY);
  page.text(title, titleX, baseline, style).text(prose('Each', 1, 532 - textX, 'on')[0], textX, baseline, BODY);
  return paragraph(page, 'and', 72, baseline + 12, { lines: 3 });
}
