// Reports the sentences that are still broken after paragraphs were joined across columns and pages.
import { computeEnclosingBox, roundBox } from '../../model/box.ts';
import type { Block } from '../../model/result.ts';
import { addDiagnosedComplexity } from '../layout/complexity.ts';
import type { ScoredPage } from '../layout/scored-page.ts';
import { endsSentence, startsInLowerCase } from '../text/continuation.ts';
import { hasSameType, isFloating } from './continuation.ts';

const MIN_PROSE_LENGTH = 25;
/** Glossaries and reference lists start a few paragraphs in lower case. */
const MIN_ORPHAN_COUNT = 3;

/** True if `block` has several lines, and starts in lower case in the type of its first line. */
function startsMidSentence({ kind, lines, continues }: Block): boolean {
  if (kind !== 'paragraph' || continues || lines.length < 2 || !startsInLowerCase(lines[0].text)) return false;
  const { text, spans, join } = lines[0];
  return text.length >= MIN_PROSE_LENGTH && join !== 'break' && 2 * spans[0].text.length > text.length;
}

/** True if `block` is prose whose last line ends in mid-sentence. */
function endsMidSentence({ kind, lines }: Block): boolean {
  const { text } = lines[lines.length - 1];
  return (kind === 'paragraph' || kind === 'list-item') && text.length >= MIN_PROSE_LENGTH && !endsSentence(text);
}

/** Adds `ORDER_UNCERTAIN` to `page` if its `blocks` hold both halves of a sentence apart, or several second halves. */
export function diagnoseBrokenSentences(page: ScoredPage, blocks: readonly Block[]): void {
  if (!blocks.some(startsMidSentence) || page.diagnostics.some(({ code }) => code === 'ORDER_UNCERTAIN')) return;
  const body = blocks.filter((block) => !isFloating(block));
  // Displayed formulas and code are parts of their sentences.
  const isDisplayed = (block?: Block): boolean => block?.kind === 'formula' || block?.kind === 'code';
  const sample = blocks.find(startsMidSentence) as Block;
  // The first block in this type may continue the previous page, and the last may go on in the next.
  const first = body.findIndex((block) => hasSameType(block, sample));
  const last = body.findLastIndex((block) => hasSameType(block, sample));
  const orphans = body.filter((block, i) => i > first && startsMidSentence(block) && !isDisplayed(body[i - 1]));
  const isDangling = (block: Block, i: number): boolean =>
    i < last && endsMidSentence(block) && !body[i + 1].continues && !isDisplayed(body[i + 1]);
  const isBroken =
    orphans.length > 0 && body.some((block, i) => isDangling(block, i) && hasSameType(block, orphans[0]));
  if (!isBroken && orphans.length < MIN_ORPHAN_COUNT) return;
  page.diagnostics.push({
    code: 'ORDER_UNCERTAIN',
    message: `${orphans.length === 1 ? 'a paragraph starts' : `${orphans.length} paragraphs start`} in mid-sentence`,
    box: roundBox(computeEnclosingBox(orphans)),
  });
  page.complexity = addDiagnosedComplexity(page.complexity);
}
