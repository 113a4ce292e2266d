// Drops the hyphens that only break a word, judging by how the text spells that word elsewhere.

import type { Block, BlockLine } from '../../model/result.ts';
import { joinLines } from '../layout/joins.ts';
import { findHyphenBreak, type HyphenBreak, isCompound } from '../text/hyphens.ts';
import { MIN_WORD_LENGTH, type Spelling, Spellings } from './spellings.ts';

interface BrokenWord extends HyphenBreak {
  block: Block;
  line: BlockLine;
  next: BlockLine;
  solid: Spelling;
  hyphenated: Spelling;
}

const MIN_SAMPLE_LINES = 150;
const RARE_BREAK_RATIO = 0.015;
const FEW_BREAKS_RATIO = 0.05;
const SOLID_RATIO = 0.1;

const isWrittenSolid = ({ solid, hyphenated }: BrokenWord): boolean => solid.count > hyphenated.count;

export function settleHyphens(pages: readonly (readonly Block[])[]): void {
  const spellings = new Spellings();
  const broken = findBrokenWords(pages, spellings);
  if (broken.length === 0) return;
  const lineCount = countSpellings(pages, broken, spellings);
  // A word processor breaks lines only at the hyphens that were typed.
  const neverHyphenates =
    lineCount >= MIN_SAMPLE_LINES &&
    broken.length < RARE_BREAK_RATIO * lineCount &&
    broken.filter(isWrittenSolid).length < SOLID_RATIO * broken.length;
  const uses = (spelling: string) => spellings.occurs(spelling);
  // A shorter text shows less, so one half must also occur as a word.
  const rarelyHyphenates = broken.length < FEW_BREAKS_RATIO * lineCount && !broken.some(isWrittenSolid);
  const hasFreeHalf = ({ head, tail }: BrokenWord): boolean =>
    Math.min(head.length, tail.length) > MIN_WORD_LENGTH && (uses(head.toLowerCase()) || uses(tail.toLowerCase()));
  const changed = new Set<Block>();
  for (const word of broken) {
    if (!isWrittenSolid(word) && (neverHyphenates || (rarelyHyphenates && hasFreeHalf(word)) || isCompound(word, uses)))
      continue;
    word.line.join = 'dehyphenate';
    changed.add(word.block);
  }
  for (const block of changed) block.text = joinLines(block.lines);
}

function findBrokenWords(pages: readonly (readonly Block[])[], spellings: Spellings): BrokenWord[] {
  const broken: BrokenWord[] = [];
  const add = (block: Block, line: BlockLine, next: BlockLine) => {
    const word = findHyphenBreak(line.text, next.text);
    if (!word) return;
    const { head, tail } = word;
    const first = head.toLowerCase();
    const second = tail.toLowerCase();
    const solid = spellings.watch(first + second);
    broken.push({ head, tail, block, line, next, solid, hyphenated: spellings.watch(`${first}-${second}`) });
    if (Math.min(head.length, tail.length) < MIN_WORD_LENGTH) return;
    spellings.watch(first);
    spellings.watch(second);
  };
  const latest = new Map<string, Block>();
  for (const blocks of pages) {
    for (const block of blocks) {
      const { lines, kind } = block;
      const earlier = block.continues ? latest.get(kind) : undefined;
      const last = earlier?.lines.at(-1);
      if (earlier && last?.join === 'none') add(earlier, last, lines[0]);
      for (let i = 1; i < lines.length; i++) if (lines[i - 1].join === 'none') add(block, lines[i - 1], lines[i]);
      latest.set(kind, block);
    }
  }
  return broken;
}

/** Returns the number of lines. The tail of a broken word does not count as a word. */
function countSpellings(
  pages: readonly (readonly Block[])[],
  broken: readonly BrokenWord[],
  spellings: Spellings,
): number {
  let pending = 0;
  let lineCount = 0;
  for (const blocks of pages) {
    for (const { lines } of blocks) {
      lineCount += lines.length;
      for (let i = 0; i < lines.length; i++) {
        const startsWithTail = pending < broken.length && broken[pending].next === lines[i];
        spellings.countIn(lines[i].text, startsWithTail ? broken[pending++].tail.length : 0);
      }
    }
  }
  return lineCount;
}
