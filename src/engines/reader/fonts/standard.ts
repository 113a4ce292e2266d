import { DINGBAT_ENCODING, LATIN_CHARACTERS, STANDARD_WIDTHS, SYMBOL_ENCODING } from './tables.ts';

/** The 14 standard fonts, less those that only repeat another's widths. */
export type StandardFont = keyof typeof STANDARD_WIDTHS | 'Courier';

const COURIER_EM = 0.6;
const TYPICAL_EM = 0.5;
/** Characters that the fonts list under a look-alike, each followed by that one. */
const ALIASES = '\u00a0 \u00ad-\u03a9\u2126\u0394\u2206\u00b5\u03bc';

/** The standard font that a name means, counting the usual stand-ins such as Arial. */
export function findStandardFont(name: string): StandardFont | null {
  const family =
    /^(?:(Helv(?:etica)?|Arial)|(Times(?: ?New ?Roman)?)|(Cour(?:ier(?: ?New)?)?)|(Symbol)|(?:ITC ?)?Zapf ?Dingbats)(?:PS)?(?:MT)?(?:$|[-, ]|Bold|Italic)/i.exec(
      name,
    );
  if (family === null) return null;
  const bold = /bold/i.test(name);
  if (family[1]) return bold ? 'Helvetica-Bold' : 'Helvetica';
  if (family[2] && /italic/i.test(name)) return bold ? 'Times-BoldItalic' : 'Times-Italic';
  if (family[2]) return bold ? 'Times-Bold' : 'Times-Roman';
  if (family[3]) return 'Courier';
  return family[4] ? 'Symbol' : 'ZapfDingbats';
}

/** The width of a character in ems; a typical one if the font lacks it. */
export function getStandardWidth(font: StandardFont, codePoint: number): number {
  if (font === 'Courier') return COURIER_EM;
  const characters =
    font === 'Symbol' ? SYMBOL_ENCODING : font === 'ZapfDingbats' ? DINGBAT_ENCODING : LATIN_CHARACTERS;
  return (
    STANDARD_WIDTHS[font].charCodeAt(findCharacterIndex(characters, String.fromCodePoint(codePoint))) / 1000 ||
    TYPICAL_EM
  );
}

function findCharacterIndex(characters: string, character: string): number {
  const index = characters.indexOf(character);
  if (index >= 0) return index;
  const alias = ALIASES.indexOf(character);
  return characters.indexOf(alias % 2 === 0 ? ALIASES[alias + 1] : character.normalize('NFD')[0]);
}
