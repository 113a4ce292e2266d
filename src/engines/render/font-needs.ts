import type { Font, PageModel, Run } from '../../model/page.ts';
import type { PdfiumDocument } from '../pdfium/index.ts';

const LAST_LATIN = 0x24f;
const FOREIGN_LETTER = /(?![\p{Script=Latin}\p{Script=Common}])\p{L}/u;

/** A letter that PDFium's own fonts lack. */
export const needsOwnFont = (code: number): boolean =>
  code > LAST_LATIN && FOREIGN_LETTER.test(String.fromCodePoint(code));

/** The characters that a font has to draw. */
export interface FontNeed {
  name: string;
  codes: number[];
  /** False for the font of an annotation, of which PDFium does not tell whether it is embedded. */
  certain: boolean;
}

const knownEmbedded = new WeakSet<Font>();

/** None for a page in Latin script, or one that embeds its fonts, and most pages are cleared without asking PDFium. */
export function findFontNeeds(pdfium: PdfiumDocument, model: PageModel): FontNeed[] {
  const getCodes = ({ first, end }: Run): Int32Array => model.glyphs.code.subarray(first, end);
  const foreign = model.runs.filter((run) => !knownEmbedded.has(run.style.font) && getCodes(run).some(needsOwnFont));
  const onPage = foreign.filter(({ style }) => !style.annotation);
  const unembedded = onPage.length > 0 ? [...pdfium.collectUnembeddedText(model.number)] : [];
  const needs = unembedded.map(([name, codes]) => ({ name, codes: [...codes], certain: true }));
  const certain = needs.some(({ codes }) => codes.some(needsOwnFont)) ? needs : [];
  if (certain.length === 0) for (const { style } of onPage) knownEmbedded.add(style.font);
  const inAnnotations = foreign.filter(({ style }) => style.annotation);
  return [
    ...certain,
    ...inAnnotations.map((run) => ({ name: run.style.font.name, codes: [...getCodes(run)], certain: false })),
  ];
}
