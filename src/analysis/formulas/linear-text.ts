// Writes a tree as Unicode text on one line.
import { isOperand, type MathNode } from './node.ts';
import { TIGHT_GAP_EM } from './scanner.ts';
import { ACCENTS } from './symbols.ts';

const SUPERSCRIPTS = ['0123456789+−=()ni′', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ′'];
const SUBSCRIPTS = ['0123456789+−=()aehijklmnoprstuvx', '₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ'];
const COMBINING_MARKS = new Map([
  ['overline', '\u0305'],
  ['underline', '\u0332'],
]);
for (const [form, command] of ACCENTS) COMBINING_MARKS.set(command, form).set(`wide${command}`, form);

const writeOperand = (nodes: readonly MathNode[]): string =>
  nodes.length === 1 && nodes[0].kind !== 'fraction' ? writeLinearText(nodes) : `(${writeLinearText(nodes)})`;

function writeScript(nodes: readonly MathNode[], sign: string, [plain, shifted]: string[]): string {
  if (nodes.length === 0) return '';
  const text = writeLinearText(nodes);
  const characters = Array.from(text, (character) => shifted[plain.indexOf(character)] ?? null);
  return characters.every(Boolean)
    ? characters.join('')
    : sign + (nodes.length === 1 && nodes[0].kind !== 'fraction' ? text : `(${text})`);
}

function writeBase({ kind, text, parts, columnCount }: MathNode, hasNeighbour: boolean): string {
  if (kind === 'symbol') return text;
  if (kind === 'accent') return writeLinearText(parts[0]) + (COMBINING_MARKS.get(text) ?? '');
  if (kind === 'root') return `${writeScript(parts[1], '^', SUPERSCRIPTS)}√${writeOperand(parts[0])}`;
  if (kind === 'fraction') {
    const quotient = parts.map(writeOperand).join('/');
    return hasNeighbour ? `(${quotient})` : quotient;
  }
  const cells = parts.map(
    (cell, index) => (index === 0 ? '' : index % columnCount ? ', ' : '; ') + writeLinearText(cell),
  );
  const [open, close] = text === 'binom' ? '()' : text === 'stack' ? '..' : text;
  return open.replace('.', '') + cells.join('') + close.replace('.', '');
}

export function writeLinearText(nodes: readonly MathNode[]): string {
  let text = '';
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const previous = index > 0 ? nodes[index - 1] : undefined;
    const next = nodes.at(index + 1);
    const gap = previous ? (node.x0 - previous.x1) / node.size : 0;
    if (gap > TIGHT_GAP_EM || gap < -1) text += ' ';
    text += writeBase(
      node,
      node.kind === 'fraction' &&
        (isOperand(previous) || isOperand(next) || (next?.role === 'open' && next.x0 - node.x1 < node.size / 2)),
    );
    if (node.hasScripts)
      text += writeScript(node.subscript, '_', SUBSCRIPTS) + writeScript(node.superscript, '^', SUPERSCRIPTS);
  }
  return text;
}
