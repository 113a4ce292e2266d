import { Engines } from '../../src/engines/selection/index.ts';
import { open } from '../../src/index.ts';
import { createMemorySource } from '../../src/model/byte-source.ts';
import { Budget } from '../../src/model/limits.ts';
import { onePage, TestPdf } from '../support/pdf.ts';

/** The model of page 1, before any analysis. */
export async function buildModel(bytes, { limits, ...options } = {}) {
  const engines = await Engines.open(createMemorySource(bytes), options, new Budget(limits));
  return engines.loadPage(1).finally(() => engines.close());
}

export const draw = (paint, options?) => buildModel(onePage(paint), options);

/** The model of a page with Helvetica at 10 points already chosen. */
export const run = (content, prepare = (_page, _pdf) => {}) =>
  draw((page, pdf) => prepare(page.raw(`/Helvetica 10 Tf ${content}`), pdf));

export const getText = ({ glyphs }) => String.fromCodePoint(...glyphs.code);
export const round = (values) => Array.from(values, (value) => Math.round(value * 100) / 100 + 0);
export const getStarts = ({ glyphs }) => round(glyphs.start);

/** The text of every page through the public API, and the codes of all warnings. */
export async function readAll(source, options?) {
  const pdf = await open(source, options);
  const [texts, warnings] = [[], []];
  for await (const page of pdf.pages()) {
    texts.push(page.text().trim());
    warnings.push(...page.warnings.map(({ code }) => code));
  }
  await pdf.close();
  return { texts, warnings: [...pdf.warnings.map(({ code }) => code), ...warnings] };
}

export const pageTexts = (count) => Array.from({ length: count }, (_, i) => `Page ${i + 1}`);

export function numberedPages(count, options?) {
  const pdf = new TestPdf(options);
  pdf.font('Helvetica');
  for (const text of pageTexts(count)) pdf.page().text(text, 72, 72);
  return pdf.bytes();
}
