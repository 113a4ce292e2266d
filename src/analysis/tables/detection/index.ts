// Proposes tables, with scores. No structure is worked out here.
import { countWhere, flatten } from '../../../model/arrays.ts';
import type { Box } from '../../../model/box.ts';
import type { GraphicsIndex } from '../../graphics/graphics-index.ts';
import type { TagIndex } from '../../text/tag-index.ts';
import type { Phrase, TextIndex } from '../../text/text-index.ts';
import { CandidateLine } from './candidate-line.ts';
import { scoreExtent } from './candidate-score.ts';
import { findRuledFrame } from './captions.ts';
import type { DetectionContext } from './context.ts';
import { findExtent } from './extent.ts';
import { getRowLinkScore, scoreRowLinks } from './row-links.ts';

export interface TableCandidate {
  /** In the layer's frame. */
  box: Box;
  /** Top to bottom, then left to right. */
  phrases: Phrase[];
  /** The log-odds that it is a table. */
  score: number;
  /** The smallest magnitude of the scores that decided where it starts and ends. */
  extentMargin: number;
}

/** Links over this score start a candidate. It is below 0, since the other lines may bear a weak one out. */
const MIN_SEED_LINK_SCORE = -0.8;

/** A probability of 88%, so that a frame wins only over candidates with much less of its text. Chosen, not fitted. */
const CAPTIONED_FRAME_LOG_ODDS = 2;
/** The rest of a frame may be a title or a note. */
const MIN_HELD_RATIO = 0.8;

/** `captions` are those of `findTableCaptions`. */
export function detectTables(
  text: TextIndex,
  graphics: GraphicsIndex,
  tags: TagIndex,
  captions: readonly Phrase[],
): TableCandidate[] {
  const { length } = text.phrases;
  const context: DetectionContext = {
    text,
    graphics,
    tags,
    linkScores: new Float32Array(length),
    visitCounts: new Uint8Array(length),
    owners: new Array(length),
  };
  scoreRowLinks(context);
  const candidates: TableCandidate[] = [];
  const isVisited = (phrase: Phrase): boolean => context.visitCounts[phrase.id] > 0;
  for (const { phrases: linked } of findSeeds(context)) {
    // A false link may join the seed to a table beside it, which is found already.
    const seed = isVisited(linked[0])
      ? linked.slice(linked.findLastIndex(isVisited) + 1)
      : linked.filter((phrase) => !isVisited(phrase));
    if (seed.length < 2 || seed[seed.length - 1].id - seed[0].id >= seed.length) continue;
    const extent = findExtent(context, new CandidateLine(seed, context.linkScores));
    const phrases = flatten(extent.lines.map((line) => line.phrases));
    const score = scoreExtent(context, extent);
    for (let i = 0; i < phrases.length; i++) {
      context.visitCounts[phrases[i].id]++;
      if (score > 0) context.owners[phrases[i].id] = extent.growth;
    }
    candidates.push({ box: extent.box, phrases, score, extentMargin: extent.growth.minMargin });
  }
  for (const caption of captions) addCaptionedFrame(context, caption, candidates);
  return candidates;
}

/** Adds the ruled frame under or else over `caption`, unless an accepted candidate holds most of a frame's text. */
function addCaptionedFrame(context: DetectionContext, caption: Phrase, candidates: TableCandidate[]): void {
  const found: TableCandidate[] = [];
  for (let step = 1; step >= -1; step -= 2) {
    const frame = findRuledFrame(context, caption, step);
    if (frame === null) continue;
    const phrases = flatten(frame.lines.map((line) => line.phrases));
    const owner = context.owners[phrases[phrases.length >> 1].id];
    const heldCount = countWhere(phrases, ({ id }) => context.owners[id] === owner);
    if (owner !== undefined && heldCount >= MIN_HELD_RATIO * phrases.length) return;
    const box = { x0: frame.rule.from, top: frame.top, x1: frame.rule.to, bottom: frame.bottom };
    found.push({ box, phrases, score: CAPTIONED_FRAME_LOG_ODDS, extentMargin: CAPTIONED_FRAME_LOG_ODDS });
  }
  if (found.length > 0) candidates.push(found[0]);
}

/** The runs of linked phrases in each row, the strongest first. */
function findSeeds({ text, linkScores }: DetectionContext): { phrases: Phrase[]; strength: number }[] {
  const seeds: { phrases: Phrase[]; strength: number }[] = [];
  for (const row of text.rows) {
    for (let first = 0, end = 1; first < row.length; first = end++) {
      let strength = 0;
      for (; end < row.length; end++) {
        const score = getRowLinkScore(linkScores, row[end - 1], row[end]);
        if (score < MIN_SEED_LINK_SCORE) break;
        strength += score - MIN_SEED_LINK_SCORE;
      }
      if (end - first > 1) seeds.push({ phrases: row.slice(first, end), strength });
    }
  }
  return seeds.sort((a, b) => b.strength - a.strength);
}
