// The tree of a formula. A list of nodes is in drawing order until `parseRow` has attached its scripts.

import type { Box } from '../../model/box.ts';
import { FRACTION, retainShape } from '../../model/shapes.ts';

export type Role =
  | 'variable'
  | 'ordinary'
  /** Consecutive letters of a text font. */
  | 'word'
  | 'number'
  | 'operator'
  | 'relation'
  | 'large'
  | 'open'
  | 'close'
  | 'bar'
  | 'punctuation'
  | 'accent'
  /** A character that belongs to prose, such as a hyphen or a quotation mark. */
  | 'text'
  | 'unmapped';

export type Alphabet =
  | 'roman'
  | 'italic'
  | 'bold'
  | 'bold-italic'
  | 'sans'
  | 'monospace'
  | 'calligraphic'
  | 'script'
  | 'fraktur'
  | 'blackboard';

/** `parts` hold: a numerator and a denominator; a radicand and an index; an accent's base; an array's cells by row. */
export type NodeKind = 'symbol' | 'fraction' | 'root' | 'accent' | 'array';

/** The height of the mathematical axis, on which fraction bars and operators are centred. */
export const AXIS_EM = 0.25;
/** Scripts are at most 0.8 of the size of their base, and fonts in one line differ by less than 0.1. */
export const SCRIPT_SIZE_RATIO = 0.87;

/** Flags of `MathNode.constructs`: a fraction, a root or an array; and an accent. */
export const TWO_DIMENSIONAL = 1;
const ACCENTED = 2;

/** An empty literal would have V8's element kind for integers, and so give each loop over nodes a second shape. */
const NO_NODES = [null].slice(1) as never[];

/** Its box is in the layer's frame, and includes its scripts. */
export class MathNode implements Box {
  declare kind: NodeKind;
  declare role: Role;
  /** A symbol's characters, an accent's command, or an array's two delimiters. */
  declare text: string;
  declare alphabet: Alphabet;
  declare x0: number;
  declare top: number;
  declare x1: number;
  declare bottom: number;
  /** The y of the mathematical axis of the row that it stands in. */
  declare axis: number;
  declare size: number;
  /** The range of glyph indexes that it and its scripts were drawn with, `endGlyph` excluded. */
  declare firstGlyph: number;
  declare endGlyph: number;
  /** True if it is drawn in a mathematical font, or is a fraction, a root or an array. */
  declare isMath: boolean;
  /** True if it is a delimiter that is taller than the text. */
  declare isGrown: boolean;
  /** True if its scripts are centred above and below it. */
  declare hasLimits: boolean;
  /** True if it is in a run of its line that is a formula. */
  declare isInFormula: boolean;
  /** The flags of the constructs that it is, or has in its parts and scripts. */
  declare constructs: number;
  declare columnCount: number;
  declare parts: MathNode[][];
  declare subscript: MathNode[];
  declare superscript: MathNode[];
  /** Links of the page's list, while rules are being attached. */
  declare previous: MathNode | null;
  declare next: MathNode | null;
  declare parent: MathNode | null;

  constructor(role: Role, text: string, x0: number, x1: number, axis: number, size: number, glyph: number) {
    this.kind = 'symbol';
    this.role = role;
    this.text = text;
    this.alphabet = 'roman';
    this.x0 = x0;
    this.top = axis - 0.45 * size;
    this.x1 = x1;
    this.bottom = axis + 0.3 * size;
    this.axis = axis;
    this.size = size;
    this.firstGlyph = glyph;
    this.endGlyph = glyph + 1;
    this.isMath = false;
    this.isGrown = false;
    this.hasLimits = false;
    this.isInFormula = false;
    this.constructs = 0;
    this.columnCount = 0;
    this.parts = NO_NODES;
    this.subscript = NO_NODES;
    this.superscript = NO_NODES;
    this.previous = null;
    this.next = null;
    this.parent = null;
  }

  get centre(): number {
    return (this.x0 + this.x1) / 2;
  }

  get hasScripts(): boolean {
    return this.subscript.length > 0 || this.superscript.length > 0;
  }

  /** Extends the box, the glyph range and `constructs` over `other`. */
  include(other: MathNode): void {
    this.x0 = Math.min(this.x0, other.x0);
    this.top = Math.min(this.top, other.top);
    this.x1 = Math.max(this.x1, other.x1);
    this.bottom = Math.max(this.bottom, other.bottom);
    this.firstGlyph = Math.min(this.firstGlyph, other.firstGlyph);
    this.endGlyph = Math.max(this.endGlyph, other.endGlyph);
    this.constructs |= other.constructs;
  }
}

retainShape(new MathNode('variable', '', FRACTION, FRACTION, FRACTION, FRACTION, 0));

/** A node that covers `members`, which is not empty, with the largest size among them. */
export function createGroup(kind: NodeKind, text: string, members: readonly MathNode[], axis: number): MathNode {
  const first = members[0];
  const group = new MathNode('variable', text, first.x0, first.x1, axis, first.size, first.firstGlyph);
  group.kind = kind;
  group.constructs = kind === 'symbol' ? 0 : kind === 'accent' ? ACCENTED : TWO_DIMENSIONAL;
  group.top = first.top;
  group.bottom = first.bottom;
  group.isMath = true;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    group.include(member);
    if (!isCentredOnAxis(member)) group.size = Math.max(group.size, member.size);
  }
  return group;
}

/** Extension fonts often have one size only, so the size of such a node does not tell its script level. */
export const isCentredOnAxis = (node: MathNode): boolean => node.isGrown || node.role === 'large';

export const isOperand = (node: MathNode | undefined): boolean =>
  node !== undefined && (node.role === 'variable' || node.role === 'word' || node.role === 'number');

/** True if `test` holds for one of `nodes`, or for a node in their parts and scripts. */
export function containsNode(nodes: readonly MathNode[], test: (node: MathNode) => boolean): boolean {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (test(node)) return true;
    if (node.hasScripts && (containsNode(node.subscript, test) || containsNode(node.superscript, test))) return true;
    for (let part = 0; part < node.parts.length; part++) if (containsNode(node.parts[part], test)) return true;
  }
  return false;
}

/** The key with the largest count. `counts` is not empty. */
export const findMostFrequent = <Key>(counts: ReadonlyMap<Key, number>): Key =>
  [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
