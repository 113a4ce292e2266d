// Journal typesetting systems embed symbol ("pi") fonts whose glyphs are named after the Latin-1 character of their
// code, or `C` and the code. A ToUnicode map only repeats those names, so "P < 0.05" would read "P , 0.05".
import { lazy } from '../lazy.ts';
import type { PdfDict } from '../syntax/objects.ts';
import { symbolEncoding } from './encodings.ts';

interface Layout {
  fontName: RegExp;
  /** The characters of the glyphs named C0, C1 and so on. */
  numbered?: string;
  /** Pairs of characters: the one that a glyph is named after, and the one that it shows. */
  pairs: string;
  /** Letters, digits and punctuation that are not in `pairs` are what their names say. */
  hasText?: boolean;
}

const TEX_CAPITALS = 'ΓΔΘΛΞΠΣΥΦΨΩ';
const GREEK_ALPHABET = 'αβγδεζηθικλμνξοπρστυφχψω';

/** TeX's OMS layout, with the signs of the roman font added above code 127. */
const MATH_SYMBOLS: Layout = {
  fontName: /^(?:AdvP4C4E74|AdvP40271B|AdvMathSymb|AdvMT_SY|TeX_?CM_?Maths_?Symbols)/,
  numbered: '−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻',
  pairs: '¼=þ+ð(Þ)½[\x8a]!→"↑#↓$↔/∝0′1∞2∈3∋8∀9∃;∅?⊥\\∩^∧_∨b⌊c⌋d⌈e⌉f{g}h⟨i⟩j|k∥n\\p√r∇x§y†z‡',
  hasText: true,
};

const LAYOUTS: readonly Layout[] = [
  MATH_SYMBOLS,
  {
    fontName: /^(?:AdvP4C4E51|AdvMathExt1|AdvMT_MI|TeX_?CM_?Maths_?Italic)/,
    numbered: `${TEX_CAPITALS}αβγδϵζηθικλμνξπρστυϕχ`,
    pairs: ':.;,=/@∂!ω"ε#ϑ’φ‘ℓ',
    hasText: true,
  },
  {
    fontName: /^(?:AdvP4C4E59|TeX_?CM_?Roman)/,
    numbered: `${TEX_CAPITALS}ﬀﬁﬂﬃﬄıȷ\`´ˇ˘¯˚¸ßæœøÆŒØ`,
    pairs: '',
    hasText: true,
  },
  // Linotype's Mathematical Pi 1, and Universal Greek with Math Pi.
  { fontName: /^AdvPS?(?:7DA6|586B)$/, pairs: '1+2−3×4÷5=6±8°9′,<.>#≤$≥aαbβgγdδlλmμpπrρsσtτDΔ' },
  { fontName: /^AdvPS?7DB7$/, pairs: ',∼' },
  {
    fontName: /^AdvPSMP1[013]$/,
    pairs: `${Array.from(GREEK_ALPHABET, (letter, index) => String.fromCharCode(0x61 + index) + letter).join('')}DΔRΣUΦXΩ`,
  },
  { fontName: /^AdvPS4731B1$/, pairs: '!<O>' },
  { fontName: /^AdvPS44A44B$/, pairs: 'C+K−d—e–' },
  { fontName: /^AdvPS3FDD77$/, pairs: 'Z=w∼' },
];

/** Greek letters in the layout of Symbol. */
const GREEK_FONT = /^Adv(?:GreekM|PS3F4C13|.*Symbol(?:-|$))/;
const TEXT_CHARACTER = /^[A-Za-z0-9!#$&,.:;?À-ÖØ-öø-ÿ]$/;
/** Text fonts have these under 0.4 and 0.65 em, and mathematical signs are at least 0.77 em wide. */
const NARROW_CHARACTER = /^[!,.:;0-9]$/;
const MIN_SIGN_WIDTH_EM = 0.75;

/** Given what a glyph's `name` and `text` claim, returns the text that it shows; empty if that is unknown. */
type PiDecoder = (name: string, text: string, widthEm: number) => string;

/** Null unless `fontName` is that of a typesetting system with such fonts. */
export function createPiDecoder(font: PdfDict, fontName: string): PiDecoder | null {
  if (!/^(?:Adv|TeX_?CM)/.test(fontName)) return null;
  if (GREEK_FONT.test(fontName))
    return (_, text) => (/^[A-Za-z]$/.test(text) ? symbolEncoding(text.charCodeAt(0)) : text);
  const getLayout = lazy(
    () => LAYOUTS.find((layout) => layout.fontName.test(fontName)) ?? (hasMathSymbolNames(font) ? MATH_SYMBOLS : null),
  );
  return (name, text, widthEm) => {
    const layout = getLayout();
    if (layout === null) return widthEm >= MIN_SIGN_WIDTH_EM && NARROW_CHARACTER.test(text) ? '' : text;
    const number = /^C\d+$/.test(name) ? Number(name.slice(1)) : null;
    const claimed = number === null ? text : String.fromCharCode(number);
    for (let i = 0; i < layout.pairs.length; i += 2) if (layout.pairs[i] === claimed) return layout.pairs[i + 1];
    if (number !== null) return layout.numbered?.[number] ?? '';
    return layout.hasText || !TEXT_CHARACTER.test(text) ? text : '';
  };
}

/** True if the subset has a glyph named like a sign of MATH_SYMBOLS, and no common lower-case vowel. */
function hasMathSymbolNames(font: PdfDict): boolean {
  const names = font.dict('FontDescriptor')?.text('CharSet')?.split('/') ?? [];
  const hasAny = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  return hasAny(/^(?:C0|onequarter|thorn|Thorn)$/) && !hasAny(/^[aeo]$/);
}
