import { open } from '../../src/index.ts';
import { type PageOptions, type TestPage, TestPdf } from '../support/pdf.ts';

/** Opens a PDF that `build` fills, starting from its first page. */
export async function built(build: (page: TestPage, pdf: TestPdf) => unknown, options: PageOptions = {}) {
  const file = new TestPdf();
  build(file.page(options), file);
  const bytes = file.bytes();
  const pdf = await open(bytes);
  return { bytes, pdf, page: await pdf.page(1) };
}

export const widget = (page: TestPage, [x0, top, x1, bottom]: number[], entries: string) =>
  page.annotation(`/Subtype /Widget /Rect ${page.rectangle(x0, top, x1, bottom)} ${entries}`);

/** The entry for an appearance of 200 by 20 points that shows `text` in Courier. */
export function appearance(pdf: TestPdf, text: string) {
  const entries = `/Subtype /Form /BBox [0 0 200 20] /Resources << /Font << /F ${pdf.font('Courier')} >> >>`;
  return `/AP << /N ${pdf.stream(`BT /F 10 Tf 2 6 Td (${text}) Tj ET`, entries)} >>`;
}

/** The entry for the two appearances of a checkbox. */
export const states = (pdf: TestPdf, on: string) =>
  `/AP << /N << /${on} ${pdf.stream('', '/BBox [0 0 10 10]')} /Off ${pdf.stream('', '/BBox [0 0 10 10]')} >> >>`;
