// Finds algorithms and code in a proportional font, by their keywords and indents, and restores their nesting.
import { endsSentence, startsInLowerCase } from '../../text/continuation.ts';
import { getRows, type TextRange } from '../../text/text-layer.ts';
import { addLine, type BlockBuilder, createBuilder, type Float, type LayoutNode } from '../block-builder.ts';
import type { StyledLine } from '../styled-line.ts';
import { widenSpaces } from './code.ts';

/** A line, and the flow that it came from. */
interface Entry {
  line: StyledLine | null;
  flow: StyledLine[] | Float;
}

const LINE_NUMBER = /^\d{1,3}[:.]? /;
const BLOCK_OPENER =
  /^(?:\d{1,3}[:.]? )?(?:(?:for(?:each|all)?|while|if)\b.* (?:do|then)|repeat|(?:def|for|while|if) .*[(=<>[].*:|.*(?:\)|=|else|do) ?\{)$/i;
const STATEMENT =
  /^(?:(?:for(?:each|all)?|while|if|else|end\w*|repeat|until|return|procedure|function|begin|def)\b(?!.*[a-z]{2}[.,]( |$))|(?:input|output|require|ensure|data|result) ?:)|^\/\/|←|:=|[;{}]$/i;
const INDENT_EM = 0.45;
const MAX_PITCH_EM = 2.1;
const MIN_PROSE_LENGTH = 40;
const MAX_STATEMENT_LENGTH = 70;
const MAX_OPENER_LENGTH = 160;
const SPACES_PER_LEVEL = 2;
const MAX_LEVEL = 20;

function opensBlock({ text, monospace }: StyledLine): boolean {
  const last = text.charCodeAt(text.length - 1);
  const mayOpen =
    last === 0x7b ||
    (last === 0x3a && text.includes('(')) ||
    text.endsWith(' do') ||
    text.endsWith(' then') ||
    text.endsWith('repeat');
  return mayOpen && !monospace && text.length <= MAX_OPENER_LENGTH && BLOCK_OPENER.test(text);
}

const getNumberLength = ({ text }: StyledLine): number => LINE_NUMBER.exec(text)?.[0].length ?? 0;

/** The x of the first word after the line's number, if `isNumbered`. */
function getStatementStart(line: StyledLine, isNumbered: boolean): number {
  if (!isNumbered || getNumberLength(line) === 0) return line.x0;
  return (line.ranges[0].words[1] ?? line.ranges[1]).x0;
}

/** Replaces the lines of each listing in `flows` with a block. `styleRows` restores lines that were taken for formulas. */
export function extractPseudocode(
  flows: (StyledLine[] | Float)[],
  styleRows: (rows: TextRange[][]) => StyledLine[],
): (StyledLine[] | LayoutNode)[] {
  if (!flows.some((flow) => Array.isArray(flow) && flow.some(opensBlock))) return flows;
  const entries = flows.flatMap((flow): Entry[] => {
    const lines = Array.isArray(flow) ? flow : flow.formula ? styleRows(getRows(flow.formula.ranges)) : [];
    return Array.isArray(flow) || lines.length === 1 ? lines.map((line) => ({ line, flow })) : [{ line: null, flow }];
  });
  const result: (StyledLine[] | LayoutNode)[] = [];
  let copiedCount = 0;
  const copyUpTo = (end: number): void => {
    for (const [flow, own] of Map.groupBy(entries.slice(copiedCount, end), (entry) => entry.flow))
      result.push(Array.isArray(flow) ? own.map(({ line }) => line as StyledLine) : flow);
  };
  const lines = entries.map(({ line }) => line);
  for (let i = 0; i < lines.length; i++) {
    const listing = findListing(lines, i, copiedCount);
    if (listing === null) continue;
    copyUpTo(listing.from);
    result.push(buildListing(lines.slice(listing.from, listing.to) as StyledLine[], listing.isNumbered));
    copiedCount = listing.to;
    i = listing.to - 1;
  }
  copyUpTo(entries.length);
  return result;
}

/** The range of the listing in which `lines[index]` opens an indented block, from `minIndex` on, or null. */
function findListing(
  lines: readonly (StyledLine | null)[],
  index: number,
  minIndex: number,
): { from: number; to: number; isNumbered: boolean } | null {
  const opener = lines[index];
  const followsLine = (i: number): boolean => {
    const pitch = (lines[i]?.baseline ?? NaN) - (lines[i - 1]?.baseline ?? NaN);
    return pitch > 0 && pitch < MAX_PITCH_EM * (opener as StyledLine).size;
  };
  if (opener === null || !opensBlock(opener) || !followsLine(index + 1)) return null;
  const getLine = (i: number) => lines[i] as StyledLine;
  const isNumbered = getNumberLength(opener) > 0 && getNumberLength(getLine(index + 1)) > 0;
  const minIndentedX = getStatementStart(opener, isNumbered) + INDENT_EM * opener.size;
  if (getStatementStart(getLine(index + 1), isNumbered) < minIndentedX) return null;
  // A sentence may also run from "if" to "then", above a displayed formula or command.
  const isMarked = isNumbered || opener.shown.spans[0].bold || opener.text.endsWith('{');
  const above = followsLine(index) ? getLine(index - 1).text : '';
  const isInSentence = above.length > MIN_PROSE_LENGTH && !endsSentence(above);
  if (!isMarked && (isInSentence || !startsInLowerCase(opener.text) || getLine(index + 1).monospace)) return null;

  const isStatement = (line: StyledLine): boolean =>
    (isNumbered && getNumberLength(line) > 0) ||
    (line.text.length <= MAX_STATEMENT_LENGTH && STATEMENT.test(line.text));
  // A statement that wraps has no number, and the next line has one.
  const isWrapped = (i: number): boolean => isNumbered && followsLine(i + 1) && getNumberLength(getLine(i + 1)) > 0;
  let from = index;
  while (from > minIndex && followsLine(from) && isStatement(getLine(from - 1))) from--;
  let to = index + 2;
  while (followsLine(to) && (isStatement(getLine(to)) || getLine(to).x0 > minIndentedX || isWrapped(to))) to++;
  return { from, to, isNumbered };
}

function buildListing(lines: readonly StyledLine[], isNumbered: boolean): BlockBuilder {
  const builder = createBuilder(lines[0], { start: lines[0].start, end: lines[0].end }, 'code', null);
  builder.isPseudocode = true;
  for (const line of lines.slice(1)) addLine(builder, line);
  const statements = isNumbered ? lines.filter((line) => getNumberLength(line) > 0) : lines;
  const tolerance = INDENT_EM * statements[0].size;
  const stops: number[] = [];
  for (const x of new Float64Array(statements.map((line) => getStatementStart(line, isNumbered))).sort())
    if (stops.length < MAX_LEVEL && x > (stops.at(-1) ?? -Infinity) + tolerance) stops.push(x);
  const numberWidth = getNumberLength(statements[statements.length - 1]);
  const firstIndex = lines.indexOf(statements[0]);
  for (const [i, line] of lines.entries()) {
    const numberLength = isNumbered ? getNumberLength(line) : 0;
    if (i > 0 && (!isNumbered || numberLength > 0 || i < firstIndex)) lines[i - 1].shown.join = 'break';
    if (isNumbered && numberLength === 0) continue;
    const start = getStatementStart(line, isNumbered);
    const spaceCount = SPACES_PER_LEVEL * stops.findLastIndex((stop) => stop <= start);
    const indent = isNumbered ? numberWidth - numberLength : spaceCount;
    if (indent > 0) line.shown.indent = indent;
    if (isNumbered && spaceCount > 0) widenSpaces(line, (index) => (index === 0 ? 1 + spaceCount : 1));
  }
  return builder;
}
