// From a page's glyphs to a list of symbols in drawing order, with the symbols that are drawn in pieces joined.
import { isDigit, isUnspaced, REPLACEMENT, SPACE } from '../../model/characters.ts';
import { type Font, type Glyphs, isShown, type PageModel, type Run } from '../../model/page.ts';
import { continuesStack, findOutlineBounds } from './glyph-bounds.ts';
import { type Alphabet, AXIS_EM, findMostFrequent, MathNode, type Role } from './node.ts';
import { ACCENTS, DELIMITER_PIECES, decodeAlphanumeric, findFontAlphabet, SYMBOLS } from './symbols.ts';

/** Kerns stay under this, and a thin space is 0.167. */
export const TIGHT_GAP_EM = 0.13;
/** A delimiter of text size is at most 1 em high, and the next size is 1.2. */
const MIN_GROWN_HEIGHT_EM = 1.1;
/** TeX overlaps the pieces of a long arrow by 0.167 ems. */
const MIN_OVERLAP_EM = 0.09;
const MAX_ELLIPSIS_GAP_EM = 0.45;
const MIN_SCALED_SIZE_RATIO = 1.2;
const NEGATION = '\u0338';

/** Pairs of glyphs that overlap to make one symbol. */
const COMPOSITES = new Map(
  '↦→↦ ↦−⟼ ⟼→⟼ ↪→↪ ←↩↩ −→⟶ ←−⟵ ←→⟷ −−− ⟶→⟶ ⟵−⟵ =⇒⟹ ⇐=⟸ ⇐⇒⟺ |=⊨ ∣=⊨ ∼=≅ .=≐ /∈∉ ∈/∉ =/≠ /=≠ ∫∫∬ ∬∫∭ ▷◁⋈ →→↠ ℏhℏ ¯hℏ'
    .split(' ')
    .map((entry) => [entry.slice(0, 2), entry[2]]),
);
/** The glyphs of an extension font are often mapped to the binary operator of the same shape. */
const LARGE_OPERATORS = new Map(Array.from('∪∩∧∨⊕⊗⊙⊔⊎', (binary, index) => [binary, '⋃⋂⋀⋁⨁⨂⨀⨆⨄'[index]]));
const ALPHABET_SUFFIX = /^.(cal|bbb|frak)$|^(bb).$/;
const ALPHABETS_BY_SUFFIX: Record<string, Alphabet> = { cal: 'calligraphic', frak: 'fraktur' };
const COMBINING_MARK = /[\u0300-\u036f]|[\u20d0-\u20ff]/;
const LETTER = /\p{L}/u;

/** Function application, and the invisible times, separator and plus. */
const isInvisibleOperator = (code: number): boolean => code >= 0x2061 && code <= 0x2064;

const isLatinLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;

function findRole(code: number, text: string, isMath: boolean): Role {
  if (isLatinLetter(code)) return isMath ? 'variable' : 'word';
  if (isDigit(code)) return 'number';
  if (code === REPLACEMENT || (code >= 0xe000 && code <= 0xf8ff)) return 'unmapped';
  if (ACCENTS.has(text)) return 'accent';
  if (isMath && text !== NEGATION && COMBINING_MARK.test(text)) return 'unmapped';
  if (!isMath && '$&#_*•§†‡\\'.includes(text)) return 'text';
  return SYMBOLS.get(text)?.role ?? (isMath ? 'ordinary' : code > 0xbf && LETTER.test(text) ? 'word' : 'text');
}

/** TeX's fonts and the Adobe Glyph List give the names `phi` and `phi1` to opposite forms. */
function getGlyphText(code: number, math: Font['math'], glyphName: string): string {
  if (math !== 'symbol' && (glyphName === 'phi' || glyphName === 'phi1')) return glyphName === 'phi' ? 'ϕ' : 'φ';
  const text = String.fromCodePoint(code);
  if (math === 'extension') return LARGE_OPERATORS.get(text) ?? DELIMITER_PIECES.get(text) ?? text;
  if (math && (text === '-' || text === '–')) return '−';
  return DELIMITER_PIECES.get(text) ?? text;
}

/** What a glyph is, wherever it is drawn. */
type SymbolClass = Pick<MathNode, 'role' | 'text' | 'alphabet' | 'isMath'>;

/** Classifies the glyphs of all fonts that have the same traits, each character once. */
class SymbolTable {
  readonly #classes = new Map<number, SymbolClass>();
  readonly #math: Font['math'];
  readonly #alphabet: Alphabet;
  /** False for a symbol font, in which such a code point is wrong. */
  readonly #hasLowerCase: boolean;

  constructor(math: Font['math'], alphabet: Alphabet, hasLowerCase: boolean) {
    this.#math = math;
    this.#alphabet = alphabet;
    this.#hasLowerCase = hasLowerCase;
  }

  getClass(code: number): SymbolClass {
    return this.#classes.get(code) ?? this.#classes.getOrInsert(code, this.classify(code, ''));
  }

  classify(code: number, glyphName: string): SymbolClass {
    const math = this.#math;
    const styled = decodeAlphanumeric(code);
    const text = styled ? styled[0] : getGlyphText(code, math, glyphName);
    const plainCode = text.codePointAt(0) ?? 0;
    // An OpenType math font has its own code points for variables, and uses ASCII letters for upright text.
    const isText = math === 'unicode' && this.#alphabet === 'roman' && isLatinLetter(plainCode);
    const isMath = styled !== null || (Boolean(math) && !isText);
    const role = findRole(plainCode, text, isMath);
    const isWrong = !this.#hasLowerCase && !styled && text >= 'a' && text <= 'z';
    const suffix = glyphName && ALPHABET_SUFFIX.exec(glyphName);
    const alphabet = suffix ? (ALPHABETS_BY_SUFFIX[suffix[1]] ?? 'blackboard') : (styled?.[1] ?? this.#alphabet);
    return { role: isWrong ? 'unmapped' : role, text, alphabet, isMath: isMath || role === 'variable' };
  }
}

const tablesByTraits = new Map<string, SymbolTable>();
const tablesByFont = new WeakMap<Font, SymbolTable>();

function findSymbolTable(font: Font): SymbolTable {
  const alphabet = findFontAlphabet(font);
  const hasLowerCase = alphabet !== 'calligraphic' || font.name.includes('Calligraphy');
  return tablesByTraits.getOrInsertComputed(
    `${font.math} ${alphabet} ${hasLowerCase}`,
    () => new SymbolTable(font.math, alphabet, hasLowerCase),
  );
}

/** Gives `node`, a glyph of `run`, the bounds of its outline if they are unusual. */
function applyOutlineBounds(node: MathNode, model: PageModel, run: Run): void {
  const { role, text, size } = node;
  const bounds = role === 'variable' ? null : findOutlineBounds(model, run, node.firstGlyph);
  if (bounds === null) return;
  if (role === 'accent') {
    node.x0 = bounds.x0;
    node.x1 = bounds.x1;
    return;
  }
  const isDelimiter = role === 'open' || role === 'close' || role === 'bar' || text === '∣' || text === '/';
  const isExtension = run.style.font.math === 'extension';
  node.isGrown = isDelimiter && (isExtension || bounds.bottom - bounds.top > MIN_GROWN_HEIGHT_EM * size);
  node.top = bounds.top;
  node.bottom = bounds.bottom;
  if (node.isGrown || role === 'large') node.axis = (bounds.top + bounds.bottom) / 2;
}

function replaceText(node: MathNode, text: string, other: MathNode): void {
  node.text = text;
  node.role = SYMBOLS.get(text)?.role ?? 'relation';
  node.isMath = true;
  node.include(other);
}

const isStackPiece = ({ role, text, isMath }: MathNode): boolean =>
  isMath && (role === 'open' || role === 'close' || role === 'bar' || role === 'unmapped' || '∣√⎪∫⎮'.includes(text));

/** Joins `node` to `last` if both are pieces of one symbol, and returns whether it did. */
function joinPieces(last: MathNode, node: MathNode): boolean {
  const { size } = node;
  const isLevel = Math.abs(node.axis - last.axis) < 0.06 * size;
  if (isStackPiece(last) && isStackPiece(node) && Math.abs(node.top - last.top) > 0.02 * size) {
    if (!continuesStack(last, node.x0, node, size)) return false;
    const text = last.text === '⎪' || last.role === 'unmapped' ? node.text : last.text;
    replaceText(last, text === '∣' ? '|' : text, node);
    last.isGrown = last.role !== 'large' && text !== '√';
    last.axis = (last.top + last.bottom) / 2;
    return true;
  }
  if (Math.abs(node.axis - last.axis) > 0.7 * size || node.x1 < last.x0 - 0.1 * size) return false;
  if (last.text === NEGATION || node.text === NEGATION) {
    const base = last.text === NEGATION ? node : last;
    // TeX draws the slash before its relation, and Unicode puts it after.
    if (base === last && (last.role !== 'relation' || node.x0 > last.x1 + 0.1 * size)) return false;
    replaceText(last, (base.text + NEGATION).normalize(), node);
    return true;
  }
  const overlaps = last.x1 - node.x0 > MIN_OVERLAP_EM * size || (last.text === '↦' && last.x1 - last.x0 < 0.2 * size);
  if (!overlaps) return false;
  if (isLevel && last.text === node.text && node.x0 - last.x0 < 0.08 * size && node.role !== 'accent') {
    last.include(node);
    return true;
  }
  const composite = COMPOSITES.get(last.text + node.text);
  if (!composite || Math.abs(last.size - size) > 0.1 * size || !(isLevel || '≅≐'.includes(composite))) return false;
  last.axis = node.axis;
  replaceText(last, composite, node);
  return true;
}

/** Replaces three dots at the end of `nodes` with an ellipsis. */
function joinEllipsis(nodes: MathNode[]): void {
  if (nodes.length < 3) return;
  const [first, second, third] = nodes.slice(-3);
  if (first.text !== third.text || second.text !== third.text) return;
  const [dx, dy] = [second.x0 - first.x0, second.axis - first.axis].map((distance) => distance / third.size);
  const isRegular =
    Math.abs(third.x0 - second.x0 - dx * third.size) + Math.abs(third.axis - second.axis - dy * third.size) <
    0.1 * third.size;
  if (!isRegular || dx < -0.05 || second.x0 - first.x1 > MAX_ELLIPSIS_GAP_EM * third.size || Math.abs(dy) > 0.6) return;
  const { isMath } = first;
  replaceText(first, Math.abs(dy) > 0.1 ? (dx > 0.1 ? '⋱' : '⋮') : first.text === '.' ? '…' : '⋯', third);
  first.isMath = isMath;
  if (dy > 0.1) first.axis = third.axis - (dx > 0.1 ? -0.1 * third.size : 0);
  nodes.length -= 2;
}

/** The font size that has the most glyphs. */
function findBodySize({ runs }: PageModel): number {
  const counts = new Map<number, number>();
  for (const { size, first, end } of runs) counts.set(size, (counts.get(size) ?? 0) + end - first);
  return findMostFrequent(counts);
}

/** Word processors enlarge an operator or a delimiter by its font size, which then says nothing about scripts. */
function normalizeScaledSymbol(node: MathNode, bodySize: number): void {
  const { role, size } = node;
  const isDelimiter = role === 'open' || role === 'close' || role === 'bar';
  if (size < MIN_SCALED_SIZE_RATIO * bodySize || !(isDelimiter || role === 'large' || node.text === '√')) return;
  node.top = Math.min(node.top, node.axis - 0.45 * size);
  node.bottom = Math.max(node.bottom, node.axis + 0.4 * size);
  node.isGrown = isDelimiter;
  node.size = bodySize;
}

/** Extends `node`, a letter or a digit, over the like glyphs that touch it, up to the index `end`. */
function extendToken(node: MathNode, { code, start, stop, flags }: Glyphs, end: number): void {
  const maxGap = TIGHT_GAP_EM * node.size;
  const isNumber = node.role === 'number';
  const isIdeograph = isUnspaced(code[node.firstGlyph]);
  let { text, x1, endGlyph } = node;
  for (let glyph = endGlyph; glyph < end; glyph++) {
    const character = code[glyph];
    if (character === SPACE || !isShown(flags[glyph])) continue;
    const isAlike = isNumber
      ? isDigit(character)
      : isLatinLetter(character) || (isIdeograph && character < 0xd800 && isUnspaced(character));
    if (!isAlike || Math.abs(start[glyph] - x1) >= maxGap) break;
    text += String.fromCharCode(character);
    x1 = stop[glyph];
    endGlyph = glyph + 1;
  }
  node.text = text;
  node.x1 = x1;
  node.endGlyph = endGlyph;
}

/** A prefilter for `joinPieces`. */
const mayJoin = (last: MathNode, node: MathNode): boolean =>
  node.x0 <= last.x1 - 0.01 * node.size ||
  last.x1 - last.x0 <= 0.2 * node.size ||
  node.text === NEGATION ||
  last.text === NEGATION;

/** Appends the symbols of `run` to `nodes`. `bodySize` is needed only for a run in a symbol font. */
function scanRun(model: PageModel, run: Run, nodes: MathNode[], bodySize: number): void {
  const { glyphs } = model;
  const { size, end, style } = run;
  const { font, glyph: reference } = style;
  const table = tablesByFont.get(font) ?? tablesByFont.getOrInsertComputed(font, findSymbolTable);
  const axis = run.baseline - AXIS_EM * size;
  for (let glyph = run.first; glyph < end; glyph++) {
    const code = glyphs.code[glyph];
    if (code === SPACE || !isShown(glyphs.flags[glyph]) || isInvisibleOperator(code)) continue;
    const { role, text, alphabet, isMath } = reference ? table.classify(code, reference.name) : table.getClass(code);
    const node = new MathNode(role, text, glyphs.start[glyph], glyphs.stop[glyph], axis, size, glyph);
    node.alphabet = alphabet;
    node.isMath = isMath;
    if (reference || font.math === 'extension') applyOutlineBounds(node, model, run);
    if (font.math === 'symbol') normalizeScaledSymbol(node, bodySize);
    const last = nodes.length > 0 ? nodes[nodes.length - 1] : null;
    // An accent is drawn before the one letter that it stands on.
    if ((role === 'word' || role === 'number') && last?.role !== 'accent') {
      extendToken(node, glyphs, end);
      glyph = node.endGlyph - 1;
    } else if (last !== null && mayJoin(last, node) && joinPieces(last, node)) continue;
    nodes.push(node);
    if (text === last?.text && (text === '.' || text === '·' || text === '⋅')) joinEllipsis(nodes);
  }
}

/** The symbols that `runs` show. Consecutive letters or digits of a text font are one node. */
export function scanSymbols(model: PageModel, runs: readonly Run[], hasSymbolFont: boolean): MathNode[] {
  const nodes: MathNode[] = [];
  const bodySize = hasSymbolFont ? findBodySize(model) : 0;
  runs.forEach((run) => {
    scanRun(model, run, nodes, bodySize);
  });
  return nodes;
}
