// Writes a tree as LaTeX. Commands come only from fixed tables, and groups are closed where they are opened, so the
// output always parses, and a PDF's text cannot add a command.
import type { Alphabet, MathNode } from './node.ts';
import { TIGHT_GAP_EM } from './scanner.ts';
import { ACCENTS, FUNCTION_NAMES, SYMBOLS } from './symbols.ts';

const ALPHABET_COMMANDS: Record<Alphabet, string> = {
  roman: 'mathrm',
  italic: '',
  bold: 'mathbf',
  'bold-italic': 'boldsymbol',
  sans: 'mathsf',
  monospace: 'mathtt',
  calligraphic: 'mathcal',
  script: 'mathscr',
  fraktur: 'mathfrak',
  blackboard: 'mathbb',
};
const ENVIRONMENTS: Record<string, string> = {
  '()': 'pmatrix',
  '[]': 'bmatrix',
  '{}': 'Bmatrix',
  '||': 'vmatrix',
  '∥∥': 'Vmatrix',
  '‖‖': 'Vmatrix',
};
/** The delimiters that `\left` and `\right` accept. */
const SIZABLE = '()[]{}⟨⟩\u2329\u232a⌊⌋⌈⌉|‖∥';
const WORD_SPACE_EM = 0.22;
const QUAD_EM = 0.9;
const ASCII_ALPHANUMERIC = /^[A-Za-z0-9]+$/;
const ENDS_IN_COMMAND = /\\[A-Za-z]+$/;
/** Everything but letters, digits and the punctuation that means nothing to TeX, Markdown and HTML. */
const UNSAFE_IN_TEXT = /[^\p{L}\p{N} '"?@’‘“”–—-]/gu;
const OTHER_SYMBOL = /[^\0-\x7f\p{M}\p{C}\p{Z}]/u;

const writeText = (text: string): string =>
  `\\text{${text.replace(UNSAFE_IN_TEXT, (character) => (OTHER_SYMBOL.test(character) ? character : ''))}}`;

const applyAlphabet = (latex: string, alphabet: Alphabet): string =>
  alphabet === 'italic' ? latex : `\\${ALPHABET_COMMANDS[alphabet]}{${latex}}`;

function writeSymbol({ text, role, alphabet }: MathNode): string {
  if (text === '') return '{}';
  if (ASCII_ALPHANUMERIC.test(text)) {
    if (role === 'number')
      return alphabet === 'bold' || alphabet === 'blackboard' ? applyAlphabet(text, alphabet) : text;
    return role === 'word' && FUNCTION_NAMES.has(text) ? `\\${text}` : applyAlphabet(text, alphabet);
  }
  const command = SYMBOLS.get(text)?.command;
  if (command) return role === 'variable' && alphabet.startsWith('bold') ? `\\boldsymbol{${command}}` : command;
  const negated = text.normalize('NFD');
  if (negated[1] === '\u0338') return `\\not ${SYMBOLS.get(negated[0])?.command ?? writeText(negated[0])}`;
  return ACCENTS.has(text) ? `\\${ACCENTS.get(text)}{}` : writeText(text);
}

const writeDelimiter = (side: 'left' | 'right', text: string): string =>
  `\\${side}${SIZABLE.includes(text) ? SYMBOLS.get(text)?.command : '.'}`;

function writeArray({ text, parts, columnCount }: MathNode): string {
  const cells = parts.map((part) => writeLatex(part));
  if (text === 'binom') return `\\binom{${cells[0]}}{${cells[1]}}`;
  const rows = Array.from({ length: cells.length / columnCount }, (_, row) =>
    cells.slice(row * columnCount, (row + 1) * columnCount).join(' & '),
  );
  const body = joinRows(rows);
  if (text === 'stack') return `\\substack{${body}}`;
  if (text === '..') return `\\begin{matrix} ${body} \\end{matrix}`;
  const environment = text === '{.' && columnCount <= 2 ? 'cases' : ENVIRONMENTS[text];
  if (environment) return `\\begin{${environment}} ${body} \\end{${environment}}`;
  return `${writeDelimiter('left', text[0])} \\begin{matrix} ${body} \\end{matrix} ${writeDelimiter('right', text[1])}`;
}

/** A bracket or an asterisk after `\\` would be read as its argument. */
export const joinRows = (rows: readonly string[]): string =>
  rows.map((row) => (/^[[*]/.test(row) ? `{}${row}` : row)).join(' \\\\ ');

function writeBase(node: MathNode): string {
  if (node.kind === 'symbol') return writeSymbol(node);
  const [first, second] = node.parts;
  switch (node.kind) {
    case 'fraction':
      return `\\frac{${writeLatex(first)}}{${writeLatex(second)}}`;
    case 'root': {
      const index = writeLatex(second);
      return `\\sqrt${index && (/[[\]]/.test(index) ? `[{${index}}]` : `[${index}]`)}{${writeLatex(first)}}`;
    }
    case 'accent':
      return `\\${node.text}{${writeLatex(first)}}`;
    case 'array':
      return writeArray(node);
  }
}

const takesLimits = ({ role, text }: MathNode): boolean =>
  role === 'large' || FUNCTION_NAMES.has(text) || /^mathop$|brace$/.test(text);

const isPrime = (node: MathNode): boolean => node.text === '′' && !node.hasScripts;

function addScripts(base: string, node: MathNode): string {
  if (!node.hasScripts) return base;
  const { subscript, superscript } = node;
  const lower = writeLatex(subscript);
  const upper = writeLatex(superscript);

  if (node.hasLimits && !takesLimits(node)) {
    if (node.text === '⟶' || node.text === '⟵') {
      return `\\x${node.text === '⟶' ? 'right' : 'left'}arrow${lower && `[{${lower}}]`}{${upper}}`;
    }
    const under = lower ? `\\underset{${lower}}{${base}}` : base;
    return upper ? `\\overset{${upper}}{${under}}` : under;
  }
  const grouped = node.text === '°' ? `{${base}}` : base;
  if (upper && superscript.every(isPrime))
    return `${grouped}${"'".repeat(superscript.length)}${lower && `_{${lower}}`}`;
  return `${grouped}${lower && `_{${lower}}`}${upper && `^{${upper}}`}`;
}

/** `\left` or `\right` for each grown delimiter of `nodes` that has a partner of its size, by index. */
function pairDelimiters(nodes: readonly MathNode[]): Map<number, 'left' | 'right'> {
  const sides = new Map<number, 'left' | 'right'>();
  const open: number[] = [];
  nodes.forEach((node, index) => {
    if (!node.isGrown || !SIZABLE.includes(node.text)) return;
    const last = open.at(-1);
    if (last !== undefined && (node.role === 'close' || (node.role === 'bar' && nodes[last].text === node.text))) {
      sides.set(last, 'left').set(index, 'right');
      open.pop();
    } else if (node.role !== 'close' && !node.hasScripts) open.push(index);
  });
  return sides;
}

const isPlainWord = (node: MathNode | undefined): node is MathNode =>
  node?.kind === 'symbol' && node.role === 'word' && !node.hasScripts && !FUNCTION_NAMES.has(node.text);

const isSign = (node: MathNode | undefined): boolean => node?.role === 'relation' || node?.role === 'operator';

/** The gap before `nodes[index]` in ems; 0 at the ends. */
const getGap = (nodes: readonly MathNode[], index: number): number =>
  index > 0 && index < nodes.length ? (nodes[index].x0 - nodes[index - 1].x1) / nodes[index].size : 0;

/** True if a word space, and not the space around a sign, is before `nodes[index]`. */
const isSpaced = (nodes: readonly MathNode[], index: number): boolean =>
  getGap(nodes, index) > WORD_SPACE_EM && !isSign(nodes[index]) && !isSign(nodes[index - 1]);

const isText = (nodes: readonly MathNode[], index: number): boolean =>
  isPlainWord(nodes[index]) &&
  (nodes[index].alphabet === 'roman' || nodes[index].text.length > 2) &&
  (isSpaced(nodes, index) || isSpaced(nodes, index + 1));

/** The index after the last of the words that follow `nodes[start]` in its alphabet. */
function findTextEnd(nodes: readonly MathNode[], start: number): number {
  const { alphabet } = nodes[start];
  let end = start + 1;
  while (
    end < nodes.length &&
    isPlainWord(nodes[end]) &&
    nodes[end].alphabet === alphabet &&
    getGap(nodes, end) < QUAD_EM
  )
    end++;
  return end;
}

/** The words from `start` to `end`, with the spaces around them. `lastPiece` may end with the first space already. */
function writeWords(nodes: readonly MathNode[], start: number, end: number, lastPiece: string): string {
  const hasSpace = (index: number): boolean => isSpaced(nodes, index) && getGap(nodes, index) < QUAD_EM;
  let words = (hasSpace(start) && !lastPiece.endsWith(' }') ? ' ' : '') + nodes[start].text;
  for (let i = start + 1; i < end; i++) words += (getGap(nodes, i) > TIGHT_GAP_EM ? ' ' : '') + nodes[i].text;
  return writeText(hasSpace(end) ? `${words} ` : words);
}

/** A grown delimiter or a bar, without its scripts. */
function writeFence(nodes: readonly MathNode[], index: number, side: 'left' | 'right' | undefined): string {
  const node = nodes[index];
  if (side) return writeDelimiter(side, node.text);
  return node.text === '|' && isSpaced(nodes, index) && isSpaced(nodes, index + 1) ? '\\mid' : writeBase(node);
}

/** The LaTeX of a parsed row. */
export function writeLatex(nodes: readonly MathNode[]): string {
  if (nodes.length === 0) return '';
  return nodes.length === 1 ? addScripts(writeBase(nodes[0]), nodes[0]) : writeRow(nodes);
}

function writeRow(nodes: readonly MathNode[]): string {
  let sides: Map<number, 'left' | 'right'> | null = null;
  let latex = '';
  let lastPiece = '';
  for (let i = 0, end = 1; i < nodes.length; i = end++) {
    const node = nodes[i];
    let piece: string;
    if (node.role === 'word' && isText(nodes, i)) {
      end = findTextEnd(nodes, i);
      piece = writeWords(nodes, i, end, lastPiece);
    } else {
      if (node.isGrown) sides ??= pairDelimiters(nodes);
      piece = node.isGrown || node.text === '|' ? writeFence(nodes, i, sides?.get(i)) : writeBase(node);
      if (node.hasScripts) piece = addScripts(piece, node);
    }
    if (i > 0) latex += writeSpace(lastPiece, piece, nodes[i - 1], node);
    latex += piece;
    lastPiece = piece;
  }
  return latex;
}

function writeSpace(lastPiece: string, piece: string, previous: MathNode, node: MathNode): string {
  const gap = (node.x0 - previous.x1) / node.size;
  if (gap > QUAD_EM) return gap > 2 * QUAD_EM ? ' \\qquad ' : ' \\quad ';
  // A formula that goes on in the next line is broken at a sign or a comma.
  return needsSpace(lastPiece, piece, previous, node, gap < -2 ? WORD_SPACE_EM : gap) ? ' ' : '';
}

/** Spaces end a command and aid reading. They also keep `<b`, `](` and `&lt;` from being markup outside a formula. */
function needsSpace(lastPiece: string, piece: string, previous: MathNode, node: MathNode, gap: number): boolean {
  if (previous.text === '<' || previous.text === '&' || (previous.text === ']' && '([:'.includes(piece[0])))
    return true;
  if (
    gap > TIGHT_GAP_EM &&
    (isSign(previous) || isSign(node) || previous.role === 'punctuation' || previous.role === 'large')
  )
    return true;
  if (previous.role === 'number' && node.role === 'number' && gap > TIGHT_GAP_EM) return true;
  return lastPiece.length > 1 && /^[A-Za-z]/.test(piece) && ENDS_IN_COMMAND.test(lastPiece);
}
