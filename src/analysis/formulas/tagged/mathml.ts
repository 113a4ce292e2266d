// Converts Presentation MathML to a tree, which is then written like a recognized one.
import { DOMParser, type Element, ParseError } from '@xmldom/xmldom';
import { writeLatex } from '../latex.ts';
import { type Alphabet, MathNode, type NodeKind } from '../node.ts';
import { ACCENTS, decodeAlphanumeric, SYMBOLS } from '../symbols.ts';

const MAX_SOURCE_LENGTH = 100_000;
const MAX_DEPTH = 64;
const VARIANTS = new Map<string | null, Alphabet>([
  ['normal', 'roman'],
  ['bold', 'bold'],
  ['bold-italic', 'bold-italic'],
  ['double-struck', 'blackboard'],
  ['script', 'calligraphic'],
  ['fraktur', 'fraktur'],
  ['sans-serif', 'sans'],
]);
const OPERATOR_ACCENTS = new Map([
  ['→', 'vec'],
  ['~', 'tilde'],
]);
const INVISIBLE = /[\s\u200b\u2061-\u2064]/g;

function createNode(kind: NodeKind, text: string, parts: MathNode[][] = []): MathNode {
  const node = new MathNode(SYMBOLS.get(text)?.role ?? 'variable', text, 0, 0, 0, 1, 0);
  node.kind = kind;
  node.parts = parts;
  return node;
}

function convertToken(element: Element): MathNode[] {
  const content = element.textContent?.trim() ?? '';
  const isWord = element.localName === 'mtext' || /^[A-Za-z]{2,}$/.test(content);
  const texts = isWord ? [content] : Array.from(content.replace(INVISIBLE, '').replaceAll('-', '−'));
  return texts.filter(Boolean).map((text) => {
    const styled = isWord ? null : decodeAlphanumeric(text.codePointAt(0) ?? 0);
    const node = createNode('symbol', styled?.[0] ?? text);
    if (isWord || /^\d$/.test(node.text)) node.role = isWord ? 'word' : 'number';
    node.alphabet = styled?.[1] ?? VARIANTS.get(element.getAttribute('mathvariant')) ?? (isWord ? 'roman' : 'italic');
    return node;
  });
}

/** Attaches scripts to the last node of `base`. */
function attachScripts(
  base: MathNode[],
  subscript: MathNode[],
  superscript: MathNode[],
  hasLimits: boolean,
): MathNode[] {
  const mark = hasLimits && superscript.length === 1 && subscript.length === 0 ? superscript[0].text : '';
  const accent = ACCENTS.get(mark) ?? OPERATOR_ACCENTS.get(mark);
  if (accent) return [createNode('accent', accent, [base])];
  if (base.at(-1)?.hasScripts !== false) base.push(createNode('symbol', ''));
  const last = base[base.length - 1];
  last.subscript = subscript;
  last.superscript = superscript;
  last.hasLimits = hasLimits;
  return base;
}

const getChildren = (element: Element): Element[] => Array.from(element.children);

/** Throws a SyntaxError for an element that it does not know. */
function convertElement(element: Element, depth: number): MathNode[] {
  if (depth > MAX_DEPTH) throw new SyntaxError(`MathML is nested more than ${MAX_DEPTH} deep`);
  const name = element.localName ?? '';
  const convertChild = (child: Element): MathNode[] => convertElement(child, depth + 1);
  if (/^m(?:[ino]|text)$/.test(name)) return convertToken(element);
  if (/^(?:mspace|mphantom|annotation|annotation-xml)$/.test(name)) return [];
  // The recognizer writes an equation number as a tag, where a table would make it a cell.
  if (/equation-?label/.test(element.getAttribute('intent') ?? ''))
    throw new SyntaxError(`MathML element ${name} is an equation label`);
  if (name === 'mtable') {
    const rows = getChildren(element).map((row) => getChildren(row).map(convertChild));
    const columnCount = Math.max(1, ...rows.map((row) => row.length));
    const cells = rows.flatMap((row) => Array.from({ length: columnCount }, (_, column) => row[column] ?? []));
    const array = createNode('array', '..', cells);
    array.columnCount = columnCount;
    return [array];
  }
  const children = getChildren(element).map(convertChild);
  const [first = [], second = [], third = []] = children;
  const hasLimits = !name.startsWith('msu');
  if (/^(?:math|mrow|mstyle|mpadded|mtd|semantics)$/.test(name)) return children.flat();
  if (name === 'mfrac' && !/^0(?:pt|px|em)?$/.test(element.getAttribute('linethickness') ?? ''))
    return [createNode('fraction', '', [first, second])];
  if (name === 'msqrt') return [createNode('root', '', [children.flat(), []])];
  if (name === 'mroot') return [createNode('root', '', [first, second])];
  if (name === 'msub' || name === 'munder') return attachScripts(first, second, [], hasLimits);
  if (name === 'msup' || name === 'mover') return attachScripts(first, [], second, hasLimits);
  if (name === 'msubsup' || name === 'munderover') return attachScripts(first, second, third, hasLimits);
  throw new SyntaxError(`unsupported MathML element ${name}`);
}

function rejectXml(_level: string, message: string): never {
  throw new SyntaxError(message);
}

/** The LaTeX of the MathML document `source`; null if it is malformed or has an unsupported element. */
export function readMathml(source: string): string | null {
  if (source.length > MAX_SOURCE_LENGTH) return null;
  try {
    const root = new DOMParser({ onError: rejectXml }).parseFromString(source.trim(), 'text/xml').documentElement;
    return (root && writeLatex(convertElement(root, 0))) || null;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof ParseError) return null;
    throw error;
  }
}
