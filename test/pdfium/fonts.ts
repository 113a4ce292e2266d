import type { TestPage, TestPdf } from '../support/pdf.ts';

export const utf16Hex = (text: string): string => `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;

/** A Japanese font that is not embedded and takes UTF-16 codes. */
export function japaneseFont(direction = 'H'): string {
  const descriptor = '<< /FontName /HeiseiMin-W3 /Flags 6 /Ascent 880 /Descent -120 /FontBBox [0 -120 1000 880] >>';
  const system = '<< /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>';
  const descendant = `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo ${system} /FontDescriptor ${descriptor} >>`;
  return `<< /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-${direction} /DescendantFonts [${descendant}] >>`;
}

export const withJapaneseFont = (page: TestPage, direction?: string): TestPage =>
  page.resource('Font', 'CJK', japaneseFont(direction));

/** Adds /Mapped, which is Helvetica with some letters meaning other text. */
export function withMappedFont(page: TestPage, pdf: TestPdf, meanings: Record<string, string>): TestPage {
  const pairs = Object.entries(meanings).map(
    ([code, text]) => `<${Buffer.from(code).toString('hex')}> ${utf16Hex(text)}`,
  );
  const map = pdf.stream(
    `1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(' ')} endbfchar`,
  );
  return page.resource('Font', 'Mapped', `<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode ${map} >>`);
}
