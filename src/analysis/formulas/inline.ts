// Finds the formulas in a line of prose. Neighbours are linked by their roles and spacing, and a run of linked nodes
// is a formula if it has evidence of mathematics.
import { isUnspaced } from '../../model/characters.ts';
import { retainShape } from '../../model/shapes.ts';
import { type Alphabet, containsNode, isOperand, type MathNode } from './node.ts';
import { TIGHT_GAP_EM } from './scanner.ts';
import { FUNCTION_NAMES } from './symbols.ts';

/** What the fonts of a page say about its formulas. */
export interface MathStyle {
  /** True if it has a font that is made for formulas. Symbol and its clones also serve prose. */
  hasMathFont: boolean;
  /** True if its variables are in the italic text font, as with Times. */
  usesTextItalic: boolean;
}

/** A thin space is 0.167 ems, and the narrowest word space about 0.2. */
const THIN_GAP_EM = 0.2;
/** A thick space, as around a relation, is 0.278 ems. */
const THICK_GAP_EM = 0.29;
/** Two spaces that are meant to be equal differ by less than this. */
const SPACE_TOLERANCE_EM = 0.04;
/** TeX makes all the word spaces of a line equal, within this. */
const WORD_SPACE_TOLERANCE_EM = 0.012;
/** A wider gap separates the cells of a table. */
export const MAX_INLINE_GAP_EM = 1.15;
/** Except after a comma, which a double quad may follow. */
const MAX_QUAD_GAP_EM = 2.4;
const MAX_BRACKETED_NODES = 200;
const SHORT_WORDS = new Set('a an as at be by do if in is it no of on or so to up we'.split(' '));
const OPERATOR_NAMES = new Set([...FUNCTION_NAMES, 'mod', 'id', 'tr', 'Tr', 'sgn', 'diag', 'Re', 'Im']);
const MAX_OPERATOR_NAME_LENGTH = Math.max(...Array.from(OPERATOR_NAMES, (name) => name.length));
const IDENTIFIER = /.[A-Z]/;
const ORDINAL_SUFFIX = /^(?:th|st|nd|rd)$/;
/** Mathematical fonts also supply bullets, footnote marks and the signs of units. */
const PROSE_SYMBOLS = '•∙†‡§¶∗⋆◦°□■▪♦♢♣♠♡✓▷▶△▲⋄·′″…µμ⃝◯©®';

export const isSign = ({ role, text, isMath }: MathNode): boolean =>
  role === 'operator' || (role === 'relation' && (text !== ':' || isMath));

/** The length test avoids hashing most words. */
const isOperatorName = ({ role, text }: MathNode): boolean =>
  role === 'word' && text.length <= MAX_OPERATOR_NAME_LENGTH && OPERATOR_NAMES.has(text);

/** Ideographs touch a formula as they touch each other, so spacing cannot show that they belong to it. */
const isProseOnly = ({ role, text }: MathNode): boolean =>
  role === 'text' || (role === 'word' && isUnspaced(text.charCodeAt(0)));

const isProseWord = (node: MathNode): boolean => node.role === 'word' && node.kind === 'symbol' && !node.hasScripts;

/** True if `node` is a letter or two in a text font that may be variables. */
function isTextVariable(node: MathNode, style: MathStyle): boolean {
  if (node.role !== 'word') return false;
  if (node.kind === 'accent') return true;
  if (node.alphabet === 'bold' || node.alphabet === 'bold-italic') return node.text.length === 1;
  if (!style.usesTextItalic || node.alphabet !== 'italic') return false;
  return node.text.length === 1 || (node.text.length === 2 && !SHORT_WORDS.has(node.text.toLowerCase()));
}

/** False for the words, numbers and punctuation that no formula is made of alone. */
export const mayBeInFormula = (node: MathNode, style: MathStyle): boolean =>
  node.isMath || node.hasScripts || isSign(node) || isOperatorName(node) || isTextVariable(node, style);

const compareNumbers = (a: number, b: number): number => a - b;

/** The usual gap between two words of `line` in points; NaN if it has no two words in a row. */
function measureWordSpace(line: readonly MathNode[]): number {
  const gaps: number[] = [];
  for (let i = 1; i < line.length; i++) {
    const gap = line[i].x0 - line[i - 1].x1;
    if (gap > TIGHT_GAP_EM * line[i].size && isProseWord(line[i - 1]) && isProseWord(line[i])) gaps.push(gap);
  }
  return gaps.length > 0 ? gaps.sort(compareNumbers)[gaps.length >> 1] : Number.NaN;
}

const countWords = (line: readonly MathNode[], alphabet: Alphabet): number =>
  line.filter((node) => isProseWord(node) && node.text.length > 2 && node.alphabet === alphabet).length;

/** Decides which neighbours in one line belong to the same formula, provided that either is in one. */
class Linker {
  readonly #line: readonly MathNode[];
  readonly #style: MathStyle;
  readonly #wordSpace: number;
  /** True if italic words are variables, because the prose of the line is upright. */
  readonly #hasItalicVariables: boolean;

  constructor(line: readonly MathNode[], style: MathStyle) {
    this.#line = line;
    this.#style = style;
    this.#wordSpace = measureWordSpace(line);
    this.#hasItalicVariables = style.usesTextItalic && countWords(line, 'roman') > countWords(line, 'italic');
  }

  /** True if the node at `index` is linked to the one before it. */
  isLinked(index: number): boolean {
    const left = this.#line[index - 1];
    const right = this.#line[index];
    const gap = this.#getGap(index);
    if (isProseOnly(left) || isProseOnly(right)) return false;
    if (gap < TIGHT_GAP_EM)
      return !(right.alphabet === 'roman' && right.role === 'word' && ORDINAL_SUFFIX.test(right.text));
    if (gap > MAX_INLINE_GAP_EM)
      return left.text === ',' && left.isMath && gap < MAX_QUAD_GAP_EM && !this.#isWord(right);
    const isLeftWord = this.#isWord(left) && !left.hasScripts;
    if (this.#isWord(right)) return !isLeftWord && this.#linksFollowingWord(index);
    return isLeftWord ? this.#linksPrecedingWord(index) : this.#linksSymbols(index);
  }

  /** The gap before the node at `index` in ems; NaN at the ends of the line. */
  #getGap(index: number): number {
    if (index < 1 || index >= this.#line.length) return Number.NaN;
    const left = this.#line[index - 1];
    const right = this.#line[index];
    return (right.x0 - left.x1) / Math.max(left.size, right.size);
  }

  /** By how many ems the gap before `index` exceeds the word space; NaN if that is unknown. */
  #getExcess(index: number): number {
    return this.#getGap(index) - this.#wordSpace / Math.max(this.#line[index - 1].size, this.#line[index].size);
  }

  #isWordSpace(index: number): boolean {
    return Math.abs(this.#getExcess(index)) < WORD_SPACE_TOLERANCE_EM;
  }

  #isNarrow(index: number): boolean {
    const gap = this.#getGap(index);
    if (gap < THIN_GAP_EM) return !this.#isWordSpace(index);
    return gap < THICK_GAP_EM && this.#getExcess(index) < -4 * WORD_SPACE_TOLERANCE_EM;
  }

  #isWord(node: MathNode): boolean {
    if (node.role !== 'word' || node.hasLimits || isOperatorName(node)) return false;
    return (
      !(this.#hasItalicVariables && node.alphabet === 'italic' && node.text.length < 4) &&
      !isTextVariable(node, this.#style)
    );
  }

  #linksPrecedingWord(index: number): boolean {
    const word = this.#line[index - 1];
    const right = this.#line[index];
    if (!isSign(right)) return this.#isNarrow(index) && right.role !== 'open';
    // A sign has equal space on its two sides, unless it starts the formula.
    if (Math.abs(this.#getGap(index + 1) - this.#getGap(index)) > SPACE_TOLERANCE_EM) return false;
    return (
      !this.#isWordSpace(index) ||
      word.text.length === 1 ||
      IDENTIFIER.test(word.text) ||
      this.#getGap(index - 1) < TIGHT_GAP_EM
    );
  }

  #linksFollowingWord(index: number): boolean {
    const left = this.#line[index - 1];
    const word = this.#line[index];
    const isApplied =
      word.hasScripts || (this.#line[index + 1]?.role === 'open' && this.#getGap(index + 1) < TIGHT_GAP_EM);
    if (isSign(left)) {
      const isUnbalanced = this.#getGap(index - 1) < this.#getGap(index) - SPACE_TOLERANCE_EM;
      return isApplied || IDENTIFIER.test(word.text) || !(this.#isWordSpace(index) || isUnbalanced);
    }
    if (left.role === 'punctuation')
      return left.text !== '.' && (this.#getGap(index) < THIN_GAP_EM || (left.isMath && isApplied));
    return this.#isNarrow(index) || (isApplied && (left.role === 'large' || isOperatorName(left)));
  }

  #linksSymbols(index: number): boolean {
    const line = this.#line;
    const left = line[index - 1];
    const right = line[index];
    const isNarrow = this.#isNarrow(index);
    if (left.role === 'punctuation') return left.text !== '.' && (isNarrow || left.isMath);
    if (left.text === ':' && !left.isMath)
      return isNarrow || this.#getGap(index - 1) > 0.1 || line[index - 2]?.text === '=';
    if (right.text === ':' || isSign(left) || isSign(right) || left.role === 'large' || isOperatorName(left))
      return true;
    if (right.role === 'punctuation' || right.role === 'close' || left.role === 'open' || isNarrow) return true;
    if (right.role === 'open' && !right.isMath && !right.isGrown)
      return (
        line[index + 1]?.text === 'mod' ||
        (this.#getGap(index) < THICK_GAP_EM - SPACE_TOLERANCE_EM && !this.#isWordSpace(index))
      );
    if (left.role === 'close' && !left.isMath && index > 1 && this.#isWord(line[index - 2])) return false;
    if (!this.#isWordSpace(index)) return true;
    return [left, right].every(({ role, text }) => role !== 'number' && role !== 'close' && text !== 'a');
  }
}

retainShape(new Linker([], { hasMathFont: true, usesTextItalic: false }));

/** Links everything from the bracket at `start` to its partner at `end`, if they belong to a formula. */
function linkBracketed(line: readonly MathNode[], links: boolean[], start: number, end: number): void {
  if (end - start > MAX_BRACKETED_NODES) return;
  let wordCount = 0;
  for (let inner = start + 1; inner < end; inner++) {
    const node = line[inner];
    if (isProseWord(node) && node.text.length > 1) wordCount++;
    if (node.x0 - line[inner - 1].x1 > MAX_QUAD_GAP_EM * node.size) return;
  }
  const isApplied = links[start] && (line[start - 1].isMath || line[start - 1].hasScripts);
  const isSet = (line[start].text === '{' && line[start].isMath) || line[start].isGrown;
  if (isSet || wordCount === 0 || (isApplied && wordCount < 3)) links.fill(true, start + 1, end + 1);
}

/** For each node of `line`, whether it is linked to the one before it. */
function findLinks(line: readonly MathNode[], linker: Linker): boolean[] {
  const links = [false];
  const openIndexes = line[0].role === 'open' ? [0] : [];
  for (let i = 1; i < line.length; i++) {
    links.push(linker.isLinked(i));
    if (line[i].role === 'open') openIndexes.push(i);
    const start = line[i].role === 'close' ? openIndexes.pop() : undefined;
    if (start !== undefined && links.indexOf(false, start + 1) >= 0) linkBracketed(line, links, start, i);
  }
  return links;
}

/** The runs of linked nodes in `line` that may be formulas. One at an end of it may continue a formula across lines. */
export const splitRuns = (line: readonly MathNode[], style: MathStyle): MathNode[][] =>
  sliceRuns(line, findLinks(line, new Linker(line, style)), style);

function sliceRuns(line: readonly MathNode[], links: readonly boolean[], style: MathStyle): MathNode[][] {
  const runs: MathNode[][] = [];
  let hasCandidate = true;
  for (let start = 0, end = 1; end <= line.length; end++) {
    hasCandidate ||= mayBeInFormula(line[end - 1], style);
    if (end < line.length && links[end]) continue;
    if (hasCandidate || end === line.length) runs.push(line.slice(start, end));
    start = end;
    hasCandidate = false;
  }
  return runs;
}

/** True if `run`, at the end of a line, goes on with `next` at the start of the following line. */
export function continuesAcrossLines(run: readonly MathNode[], next: readonly MathNode[], style: MathStyle): boolean {
  const last = run[run.length - 1];
  const isProse =
    isProseWord(next[0]) &&
    !isTextVariable(next[0], style) &&
    next.every((node) => node.role === 'word' || node.role === 'punctuation');
  if (isProse || next[0].role === 'text') return false;
  return (
    isSign(last) ||
    (last.text === ':' && run.length > 1 && last.x0 - run[run.length - 2].x1 > THIN_GAP_EM * last.size) ||
    (last.text === ',' && last.isMath)
  );
}

/** `run` without the punctuation and the unmatched brackets of the sentence around it. */
export const trimRun = (run: MathNode[]): MathNode[] =>
  isOperand(run[0]) && isOperand(run[run.length - 1]) ? run : trimEnds(run);

function trimEnds(run: MathNode[]): MathNode[] {
  let start = 0;
  let end = run.length;
  let balance = 0;
  for (let i = 0; i < end; i++) balance += run[i].role === 'open' ? 1 : run[i].role === 'close' ? -1 : 0;
  for (; start < end; start++) {
    const node = run[start];
    if (node.role === 'open' && balance > 0 && !node.isMath) balance--;
    else if (node.role !== 'punctuation' && !'•∙'.includes(node.text || ' ')) break;
  }
  for (; end > start; end--) {
    const node = run[end - 1];
    if (node.role === 'close' && balance < 0 && !node.isGrown && !node.hasScripts && node.text !== '⟩') balance++;
    else if (node.role !== 'punctuation' && (node.text !== ':' || node.isMath)) break;
  }
  return end - start === run.length ? run : run.slice(start, end);
}

const isMathSymbol = (node: MathNode): boolean =>
  node.isMath && node.role !== 'number' && node.role !== 'punctuation' && !PROSE_SYMBOLS.includes(node.text || ' ');

const isVariable = (node: MathNode): boolean =>
  (isMathSymbol(node) && node.role === 'variable') || node.role === 'large';

const hasRelation = (run: readonly MathNode[]): boolean =>
  run.length > 2 && run.some(({ role, text }) => role === 'relation' && text !== ':');

/** Symbol also sets the signs of prose, so a formula in it needs a variable, and a relation or a structure. */
function isSymbolFontFormula(run: readonly MathNode[], style: MathStyle): boolean {
  const hasLetter = containsNode(
    run,
    (node) => isTextVariable(node, style) || (node.kind === 'symbol' && node.role !== 'large' && isVariable(node)),
  );
  if (!hasLetter) return false;
  if (containsNode(run, ({ kind, role }) => (kind !== 'symbol' && kind !== 'accent') || role === 'large')) return true;
  return (
    hasRelation(run) &&
    run.some((node) => node.isMath && (isSign(node) || node.alphabet === 'blackboard')) &&
    !containsNode(run, (node) => isProseWord(node) && node.text.length > 3)
  );
}

/** True if `run` is a word with a footnote mark or an affiliation raised on it, or such a mark alone. */
const isMarkedWord = (run: readonly MathNode[]): boolean =>
  run.every(
    ({ isMath, subscript, text, role }) =>
      !isMath &&
      subscript.length === 0 &&
      (text === '' || role === 'punctuation' || (role === 'word' && text.length > 3)),
  );

/** True if the variables of `run`, which are in a text font, have a sign, a script, an accent or an argument. */
function usesTextVariables(run: readonly MathNode[], style: MathStyle): boolean {
  if (containsNode(run, (node) => isMathSymbol(node) || (isSign(node) && !PROSE_SYMBOLS.includes(node.text))))
    return true;
  if (run.length === 1 && run[0].kind === 'accent' && run[0].alphabet !== 'roman') return true;
  return run.some(
    (node, index) =>
      (node.hasScripts && isTextVariable(node, style)) ||
      (node.role === 'open' && index > 0 && index + 2 < run.length) ||
      (node.text === ',' && node.isMath) ||
      isOperatorName(node),
  );
}

/** True if `run`, which has no variable, is more than a number, a range or a quantity with its tolerance. */
function isNumericFormula(run: readonly MathNode[]): boolean {
  // TeX spaces a relation, so "limit=0" was typed as text.
  const [name, sign] = run;
  if (isProseWord(name) && sign?.text === '=' && !sign.isMath && sign.x0 - name.x1 < TIGHT_GAP_EM * name.size)
    return false;
  const hasSymbol = containsNode(run, isMathSymbol);
  const hasScripts = run.some((node) => node.hasScripts);
  if (hasRelation(run)) return hasSymbol || hasScripts || run.some(({ text }) => text === '=');
  if (run.length > 1 && run.some(isOperatorName) && run.some(({ role }) => role === 'number')) return true;
  if (run.some(({ subscript }) => subscript.some(({ isMath }) => isMath))) return true;
  if (run[0].role === 'open' && run.some(({ text, isMath }) => text === ',' && isMath)) return true;
  if (hasSymbol && run.some(({ text, isGrown }) => text === '{' || isGrown)) return true;
  const operatorCount = run.filter(({ role, text }, index) => index > 0 && role === 'operator' && text !== '±').length;
  return run.length > 2 && operatorCount > (hasScripts ? 0 : 1);
}

/** True if `run`, which is trimmed, is mathematics, as opposed to a word, a quantity, a mark or a lone italic letter. */
export function isFormula(run: readonly MathNode[], style: MathStyle): boolean {
  if (run.length === 0 || (run.length === 1 && isProseWord(run[0]))) return false;
  if (!style.hasMathFont) return isSymbolFontFormula(run, style);
  if (isVariable(run[0]) && run[0].role === 'variable') return true;
  if (isMarkedWord(run) || !containsNode(run, isOperand)) return false;
  if (containsNode(run, isVariable)) return true;
  // Before an upright word, mu is the prefix of a unit.
  if (run.some(({ text }) => text === 'μ' || text === 'µ'))
    return hasRelation(run) || !run.some(({ role, alphabet }) => role === 'word' && alphabet === 'roman');
  return containsNode(run, (node) => isTextVariable(node, style))
    ? usesTextVariables(run, style)
    : isNumericFormula(run);
}
