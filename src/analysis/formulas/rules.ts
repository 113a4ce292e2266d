// Horizontal rules make fractions, roots, overlines and underlines of the symbols around them.
import { type Box, measureOverlapX } from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import type { PageModel } from '../../model/page.ts';
import { AXIS_EM, containsNode, createGroup, type MathNode, SCRIPT_SIZE_RATIO } from './node.ts';
import { parseNodes } from './structure.ts';

const MAX_THICKNESS_PT = 1.6;
const MIN_WIDTH_PT = 1.5;
/** The height of the bands that index symbols by their y. */
const BAND_PT = 8;
/** Symbols are searched this far above and below a rule. */
const SEARCH_DISTANCE_PT = 24;
/** A rule overhangs its content by at most this on each side: an italic correction, a script space or padding. */
const MAX_OVERHANG_EM = 0.36;
/** The largest distance from a fraction bar to the box of its numerator or denominator. */
const MAX_FRACTION_GAP_EM = 0.75;
const MAX_OVERLINE_GAP_EM = 0.4;
const MIN_CELL_GAP_EM = 0.85;
/** The vertical gaps between the nodes on one side of a rule: around a script or a limit, and otherwise. */
const MAX_LIMIT_GAP_EM = 0.8;
const MAX_ROW_GAP_EM = 0.25;
/** These keep time and stack depth bounded on a drawing with many short lines. */
const MAX_RULE_COUNT = 2000;
const MAX_NESTING_DEPTH = 24;

interface Rule extends Box {
  /** The index of the first glyph that was drawn after it. */
  nextGlyph: number;
}

/** Thin horizontal paths and images, widest first, then from the top. dvips draws rules as images. */
export function findRules(model: PageModel, frame: Frame): Rule[] {
  const { runs, glyphs } = model;
  const rules: Rule[] = [];
  for (const drawn of [model.paths, model.images]) {
    let runIndex = 0;
    for (const shape of drawn) {
      while (runIndex < runs.length && runs[runIndex].order <= shape.order) runIndex++;
      const box = frame.fromPage(shape);
      const width = box.x1 - box.x0;
      const height = box.bottom - box.top;
      if (height < MAX_THICKNESS_PT && width > MIN_WIDTH_PT && width > 2 * height)
        rules.push({
          x0: box.x0,
          top: box.top,
          x1: box.x1,
          bottom: box.bottom,
          nextGlyph: runs[runIndex]?.first ?? glyphs.count,
        });
    }
  }
  return rules
    .sort((a, b) => Math.round(10 * (b.x1 - b.x0)) - Math.round(10 * (a.x1 - a.x0)) || a.top - b.top)
    .slice(-MAX_RULE_COUNT);
}

/** Links `symbols` in their order, and returns them by band. */
function linkSymbols(symbols: readonly MathNode[]): Map<number, MathNode[]> {
  const bands = new Map<number, MathNode[]>();
  let previous: MathNode | null = null;
  for (let i = 0; i < symbols.length; i++) {
    const symbol = symbols[i];
    symbol.previous = previous;
    if (previous !== null) previous.next = symbol;
    previous = symbol;
    const { top, axis } = symbol;
    const band = Math.floor((symbol.text === '√' ? top : axis) / BAND_PT);
    const members = bands.get(band);
    if (members) members.push(symbol);
    else bands.set(band, [symbol]);
  }
  return bands;
}

/** The list that starts at `head`, without its links, which would keep the whole page alive. */
function unlinkSymbols(head: MathNode): MathNode[] {
  const nodes = [head];
  for (let node = head.next; node !== null; node = node.next) {
    nodes[nodes.length - 1].next = null;
    node.previous = null;
    nodes.push(node);
  }
  return nodes;
}

/** Pushes the `symbols` that overlap the range from `x0` to `x1` on `found`. */
function collectOverlapping(symbols: readonly MathNode[], x0: number, x1: number, found: MathNode[]): void {
  for (let i = 0; i < symbols.length; i++) if (symbols[i].x1 >= x0 && symbols[i].x0 <= x1) found.push(symbols[i]);
}

/** The symbols of a page as a linked list, in which a group replaces its members. */
class SymbolList {
  head: MathNode;
  readonly #bands: Map<number, MathNode[]>;

  constructor(symbols: readonly MathNode[]) {
    this.head = symbols[0];
    this.#bands = linkSymbols(symbols);
  }

  /** The outermost nodes that have a symbol near `rule`. */
  findNear(rule: Box): MathNode[] {
    const found: MathNode[] = [];
    const lastBand = (rule.top + SEARCH_DISTANCE_PT) / BAND_PT;
    for (let band = Math.floor((rule.top - SEARCH_DISTANCE_PT) / BAND_PT); band <= lastBand; band++) {
      const symbols = this.#bands.get(band);
      if (symbols) collectOverlapping(symbols, rule.x0 - BAND_PT, rule.x1, found);
    }
    for (let i = 0; i < found.length; i++) {
      for (let depth = 0, { parent } = found[i]; parent !== null; parent = parent.parent) {
        if (++depth > MAX_NESTING_DEPTH) return [];
        found[i] = parent;
      }
    }
    return found;
  }

  /** `members` are consecutive, in any order. */
  replace(members: readonly MathNode[], group: MathNode): void {
    for (const member of members) member.parent = group;
    group.previous = members.find(({ previous }) => previous?.parent !== group)?.previous ?? null;
    group.next = members.find(({ next }) => next?.parent !== group)?.next ?? null;
    if (group.previous) group.previous.next = group;
    else this.head = group;
    if (group.next) group.next.previous = group;
  }
}

const isWithin = (node: MathNode, rule: Box): boolean =>
  node.role === 'accent'
    ? node.centre > rule.x0 && node.centre < rule.x1 + 0.1 * node.size
    : node.x0 > rule.x0 - 0.15 * node.size && node.x1 < rule.x1 + 0.15 * node.size;

/** The nodes around `seed` in drawing order that lie on its side of `rule`, each close to those before it. */
function collectSide(seed: MathNode, rule: Box): MathNode[] {
  const isAbove = seed.axis < rule.top;
  const members = [seed];
  let { top, bottom } = seed;
  for (const direction of ['previous', 'next'] as const) {
    for (let node = seed[direction]; node && isWithin(node, rule); node = node[direction]) {
      const em = Math.max(node.size, seed.size);
      const isStacked =
        measureOverlapX(node, members[members.length - 1]) > 0 && Math.abs(node.axis - seed.axis) < 1.2 * em;
      const isLimit = isStacked || node.role === 'large' || Math.min(node.size, seed.size) < SCRIPT_SIZE_RATIO * em;
      const maxGap = (isLimit ? MAX_LIMIT_GAP_EM : MAX_ROW_GAP_EM) * em;
      if (node.axis < rule.top !== isAbove || Math.max(node.top - bottom, top - node.bottom) > maxGap) break;
      top = Math.min(top, node.top);
      bottom = Math.max(bottom, node.bottom);
      members.push(node);
    }
    if (direction === 'previous') members.reverse();
  }
  return members;
}

/** The smaller and the larger of the distances by which `rule` extends past the two ends of `nodes`, in ems. */
function measureOverhang(nodes: readonly MathNode[], rule: Box): [number, number] {
  const { x0, x1, size } = createGroup('symbol', '', nodes, 0);
  const left = (x0 - rule.x0) / size;
  const right = (rule.x1 - x1) / size;
  return left < right ? [left, right] : [right, left];
}

/** True if `nodes` have a gap as wide as that between two cells, so that the rule beside them is a table's. */
function hasCellGap(nodes: readonly MathNode[]): boolean {
  let right = Infinity;
  for (const { x0, x1, size } of nodes.toSorted((a, b) => a.x0 - b.x0)) {
    if (x0 - right > MIN_CELL_GAP_EM * size) return true;
    right = right === Infinity ? x1 : Math.max(right, x1);
  }
  return false;
}

function buildFraction(above: MathNode, below: MathNode, rule: Box, list: SymbolList): boolean {
  const [numerator, denominator] = [collectSide(above, rule), collectSide(below, rule)];
  const members = numerator.concat(denominator);
  const fraction = createGroup('fraction', '', members, (rule.top + rule.bottom) / 2);
  const maxGap = MAX_FRACTION_GAP_EM * fraction.size;
  const overhangs = [measureOverhang(numerator, rule), measureOverhang(denominator, rule)];
  const isFraction =
    numerator.some((node) => rule.top - node.bottom < maxGap) &&
    denominator.some((node) => node.top - rule.bottom < maxGap) &&
    overhangs.some(([, larger]) => larger < MAX_OVERHANG_EM) &&
    overhangs.every(([smaller, larger]) => larger - smaller < MAX_OVERHANG_EM);
  if (!isFraction || hasCellGap(numerator) || hasCellGap(denominator)) return false;
  // Words over and under a rule are the headers of a table, unless a formula goes on beside the rule.
  const hasWords = members.some(({ role, text }) => role === 'word' && text.length > 3);
  const isBeside = (node: MathNode | null): boolean =>
    node !== null &&
    Math.abs(node.axis - rule.top) < 0.2 * node.size &&
    Math.max(node.x0 - rule.x1, rule.x0 - node.x1) < 0.6 * node.size;
  const hasNeighbour = members.some(({ previous, next }) =>
    [previous, next].some((node) => node && !members.includes(node) && isBeside(node)),
  );
  if (hasWords && !hasNeighbour && !containsNode(members, ({ role, isMath }) => role === 'variable' && isMath))
    return false;
  fraction.x0 = Math.min(fraction.x0, rule.x0);
  fraction.x1 = Math.max(fraction.x1, rule.x1);
  list.replace(members, fraction);
  fraction.parts = [parseNodes(numerator), parseNodes(denominator)];
  return true;
}

function buildRoot(sign: MathNode, rule: Box, list: SymbolList): boolean {
  const seed = [sign.next, sign.previous].find((node) => node && isWithin(node, rule) && node.axis > rule.top);
  if (!seed) return false;
  const radicand = collectSide(seed, rule);
  const index: MathNode[] = [];
  const isIndex = (node: MathNode): boolean =>
    node.size < 0.75 * seed.size && node.axis < sign.bottom - 0.4 * seed.size && node.axis > sign.top - 0.3 * seed.size;
  let left = sign.x0 + 0.1 * sign.size;
  for (let node = sign.previous; node && isIndex(node) && node.x1 > left && node.x0 < sign.x1; node = node.previous) {
    index.unshift(node);
    left = node.x0 - 0.05 * sign.size;
  }
  const members = [...index, sign, ...radicand];
  const parts = [parseNodes(radicand), parseNodes(index)];
  const root = createGroup('root', '', members, parts[0][0].axis);
  root.size = createGroup('symbol', '', parts[0], 0).size;
  root.x1 = Math.max(root.x1, rule.x1);
  root.parts = parts;
  list.replace(members, root);
  return true;
}

function buildLine(seed: MathNode, rule: Box, list: SymbolList): boolean {
  const isOver = seed.axis > rule.top;
  const members = collectSide(seed, rule);
  const gap = Math.min(...members.map((node) => (isOver ? node.top - rule.bottom : rule.top - node.bottom)));
  if (gap > MAX_OVERLINE_GAP_EM * seed.size || measureOverhang(members, rule)[1] > MAX_OVERHANG_EM) return false;
  if (hasCellGap(members)) return false;
  // Words are underlined for emphasis, and the rule is then above the next line by chance.
  if (!containsNode(members, (node) => node.isMath) && members.some(({ text }) => text.length > (isOver ? 3 : 1)))
    return false;
  // A rule along several words is the side of a box.
  if (members.filter(({ role, text }) => role === 'word' && text.length > 2).length > 1) return false;
  const { isMath } = seed;
  const line = createGroup('accent', isOver ? 'overline' : 'underline', members, 0);
  list.replace(members, line);
  line.parts = [parseNodes(members)];
  for (const node of line.parts[0]) line.include(node);
  line.axis = line.parts[0][0].axis;
  line.isMath = isOver || isMath;
  line.top = Math.min(line.top, rule.top - AXIS_EM);
  line.bottom = Math.max(line.bottom, rule.bottom);
  return true;
}

/** True if `other` is the fraction bar, and `rule` only a line over its denominator or under its numerator. */
const isBarBeside = (rule: Box, other: Box, em: number): boolean =>
  Math.abs(other.top - rule.top) < 0.33 * em && other.x0 < rule.x0 + 0.1 && other.x1 > rule.x1 - 0.1;

/** `pending` are the rules that have not been attached yet. */
function attachRule(rule: Rule, list: SymbolList, pending: readonly Box[]): void {
  const near = list.findNear(rule);
  const sign = near.find(
    ({ text, x1, top, size }) =>
      text === '√' && Math.abs(x1 - rule.x0) < 0.2 * size && Math.abs(top - rule.top) < 0.3 * size,
  );
  if (sign && buildRoot(sign, rule, list)) return;
  if (near.some(({ text, axis }) => '╭╮╰╯'.includes(text || ' ') && Math.abs(axis - rule.top) < BAND_PT)) return;
  const inside = near.filter((node) => isWithin(node, rule));
  for (const node of inside) {
    const { next } = node;
    if (!next || !isWithin(next, rule) || node.axis < rule.top === next.axis < rule.top) continue;
    if (pending.some((other) => isBarBeside(rule, other, node.size))) break;
    if (node.axis < rule.top ? buildFraction(node, next, rule, list) : buildFraction(next, node, rule, list)) return;
  }
  const getGap = (node: MathNode): number => (node.axis > rule.top ? node.top - rule.bottom : rule.top - node.bottom);
  const seeds = inside.filter((node) => node.role !== 'accent').sort((a, b) => getGap(a) - getGap(b));
  // TeX draws an overline just before its content, and an underline just after.
  const adjacent = seeds.find((node) => (node.axis > rule.top ? node.firstGlyph : node.endGlyph) === rule.nextGlyph);
  if (adjacent && buildLine(adjacent, rule, list)) return;
  const [nearest] = seeds;
  if (!nearest || buildLine(nearest, rule, list)) return;
  const opposite = seeds.find((node) => node.axis > rule.top !== nearest.axis > rule.top);
  if (opposite) buildLine(opposite, rule, list);
}

/** `symbols` with a group in place of those that each rule of the page binds. */
export function attachRules(symbols: MathNode[], allRules: readonly Rule[]): MathNode[] {
  const rules = allRules.slice();
  if (rules.length === 0 || symbols.length === 0) return symbols;
  const list = new SymbolList(symbols);
  for (let rule = rules.pop(); rule; rule = rules.pop()) attachRule(rule, list, rules);
  return unlinkSymbols(list.head);
}
