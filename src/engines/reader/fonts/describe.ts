import type { Font, MathFontKind } from '../../../model/page.ts';

/** What a file says about a font. Any of it may be missing or wrong. */
export interface FontFacts {
  name: string;
  /** The Flags entry of the font descriptor. */
  flags?: number | null;
  weight?: number | null;
  italicAngle?: number | null;
  /** Thickness of upright stems, in thousandths of an em. */
  stemV?: number | null;
  /** In ems; the sign does not matter. */
  ascent?: number | null;
  descent?: number | null;
  /** Whether the glyphs are all as wide as each other, when there are enough to tell. */
  evenWidths?: boolean | null;
}

const FIXED_PITCH = 1;
export const SYMBOLIC = 4;
const ITALIC = 64;
const FORCE_BOLD = 1 << 18;

const REGULAR_WEIGHT = 400;
const MIN_BOLD_WEIGHT = 600;
const BOLD_WEIGHT = 700;
const MIN_BOLD_STEM = 125;
const MIN_ITALIC_DEGREES = 4;
const DEFAULT_ASCENT_EM = 0.8;
const DEFAULT_DESCENT_EM = 0.2;

/** The first that matches a name gives its weight. */
const WEIGHT_WORDS: readonly (readonly [RegExp, number])[] = [
  [/(?:semi|demi)[- ]?bold|demi(?![- ]?light)|[-.,]S[bB]d?(?:It?)?$/i, 600],
  [/(?:extra|ultra)[- ]?bold/i, 800],
  [/black(?!letter|adder|board|oak)|heavy|[-.,](?:Blk|Hv)/i, 900],
  [/bold|fett|Nimbus.*-Medi|(?:CM|EC|SF)(?:SS|MI|S|T)?B(?:X[A-Z]*|SY|[IL])?\d+$/i, 700],
  [/[-.,+_ ](?:Bd|Bol|BI?$)|[a-z]Bd(?:It|Cn)?$|^(?:Lin|Lib).*[TO]BI?$|^[rt][tp]?xb/, 700],
  [/medium|[-.,]Md/i, 500],
  [/thin|hairline/i, 100],
  [/(?:extra|ultra)[- ]?light/i, 200],
  [/light|-Lt/i, 300],
  [/regular|-Regu|roman|book|normal|^(?:CM|SF|EC)[A-Z]+\d+$/i, 400],
];
const ITALIC_NAME =
  /[iI]tal(?:ic|$|[^a-z])|ITALIC|[oO]bli|[sS]lant|[kK]ursiv|(?:[a-z]|[-.,])It(?:$|[A-Z])|[-.,+]B?I$|^(?:CM|SF|EC)(?:BX)?(?:TI|MIB?|SL|SSI|ITT|SLTT|BI)\d+$|^(?:Lin|Lib).*[TO]B?I$/;
const MONOSPACE_NAME =
  /mono(?!type|gram|line|ton)|courier|consol|menlo|monaco|typewriter|letter ?gothic|(?:source|fira|cascadia) ?code|NimbusMon|^(?:CM|SF|EC)(?:I|SL)?TT\d+$|^t1?xtt/i;

/** Their glyphs fill a square or half of one, which says nothing of the kind of text. */
const CJK_NAME = /Mincho|MS.?Gothic|Sim(?:Sun|Hei)|Ming|Song|Kai|Batang|Dotum|Gulim|CJK|[^ -~]/;

const MATH_NAME =
  /Math(?!ilde)|^(?:CM(?:MI|B?SY|EX)|MS[AB]M|EU[FSRE][MBX]\d|rsfs|ds(?:rom|ss)|bbm|bbold|stmary|esint|LASY|Yhcmex|MnSymbol|R?MT2?(?:MI|SY|EX))|^(?:r|n|New)?[tp]xb?(?:mi|sy|ex)|^Kp-+M-|^(?:Symbol|OpenSymbol|StandardSym|MT-?Extra|Euclid(?:Symbol|Extra))/i;
const EXTENSION_NAME = /cmex|^EUEX|Extension|xex|-Ex-|MT2?EX|mathx|^esint/i;
const SYMBOL_NAME = /^(?:Symbol|OpenSymbol|StandardSym|MT-?Extra|Euclid|Mathematical|Universal)/i;
/** The name of an OpenType math font ends in Math. Those of TeX's fonts go on with the part that they hold. */
const UNICODE_MATH_NAME = /(?<!-)Math(?![A-Za-z])/;

function findMathKind(name: string): MathFontKind | null {
  if (!MATH_NAME.test(name)) return null;
  if (EXTENSION_NAME.test(name)) return 'extension';
  return SYMBOL_NAME.test(name) ? 'symbol' : UNICODE_MATH_NAME.test(name) ? 'unicode' : 'tex';
}

export const withoutSubsetPrefix = (name: string): string => name.replace(/^(?:[A-Z]{6}\+)+/, '');

/** A font's style and loose box, from whichever facts are credible. */
export function describeFont(facts: FontFacts): Font {
  const name = withoutSubsetPrefix(facts.name);
  const flags = facts.flags ?? 0;
  const weight = inferWeight(name, facts);
  const ascent = within(Math.abs(facts.ascent ?? 0), 0.5, 1.5, DEFAULT_ASCENT_EM);
  const descent = within(Math.abs(facts.descent ?? 0), 0.1, 0.7, DEFAULT_DESCENT_EM);
  return {
    name,
    weight,
    bold: weight >= MIN_BOLD_WEIGHT,
    italic: ITALIC_NAME.test(name) || (flags & ITALIC) !== 0 || Math.abs(facts.italicAngle ?? 0) >= MIN_ITALIC_DEGREES,
    monospace: MONOSPACE_NAME.test(name) || (!CJK_NAME.test(name) && (facts.evenWidths ?? (flags & FIXED_PITCH) !== 0)),
    ascent: Math.min(0.92, Math.max(0.75, ascent)),
    descent: Math.min(0.28, Math.max(0.2, descent)),
    math: findMathKind(name),
  };
}

const within = (value: number, min: number, max: number, fallback: number): number =>
  value >= min && value <= max ? value : fallback;

function inferWeight(name: string, { flags, weight, stemV }: FontFacts): number {
  for (const [words, named] of WEIGHT_WORDS) if (words.test(name)) return named;
  if ((flags ?? 0) & FORCE_BOLD) return BOLD_WEIGHT;
  return within(weight ?? 0, 100, 900, (stemV ?? 0) >= MIN_BOLD_STEM ? BOLD_WEIGHT : REGULAR_WEIGHT);
}
