// The one place where regions compete for text: the best score wins, and each phrase has one owner.
import type { Box } from '../../model/box.ts';
import { DECISIVE_LOG_ODDS, toProbability } from '../scoring/tree-model.ts';
import type { Phrase } from '../text/text-index.ts';
import type { LayerIndex } from './page-index.ts';

export interface Candidate {
  readonly kind: 'table' | 'formula' | 'page-header' | 'page-footer' | 'watermark' | 'line-numbers';
  readonly layer: LayerIndex;
  /** In the layer's frame. */
  readonly box: Box;
  /** The layer's own in the order of its index, then any of other layers. */
  readonly phrases: readonly Phrase[];
  /** The log-odds that it is of its kind. */
  readonly score: number;
  /** The smallest magnitude of the scores that decided its extent. */
  readonly extentMargin: number;
}

/** A candidate that won, with the phrases that it kept. */
export type Region = Candidate;

export interface Selection {
  regions: Region[];
  owners: Map<Phrase, Region>;
}

/** A candidate that has lost more than this ratio of its phrases is dropped; otherwise it keeps the rest. */
const MAX_LOST_RATIO = 0.2;
/** Writers leave page artifacts out, so a table's row must never be taken for one. Watermarks lie over everything. */
const PRIORITIES = { watermark: 2, 'line-numbers': 2, table: 1, formula: 0.5, 'page-header': 0, 'page-footer': 0 };

/** The expected number of phrases that a candidate gets right, so that a whole table beats a part of it. */
const getExpectedCount = ({ score, phrases }: Candidate): number => toProbability(score) * phrases.length;

/** A numbered equation is aligned like a table, and is none. */
const getPriority = ({ kind, score }: Candidate): number =>
  kind === 'formula' && score >= DECISIVE_LOG_ODDS ? PRIORITIES.table + 0.5 : PRIORITIES[kind];

const compareCandidates = (a: Candidate, b: Candidate): number =>
  getPriority(b) - getPriority(a) || getExpectedCount(b) - getExpectedCount(a);

export function selectRegions(candidates: readonly Candidate[]): Selection {
  const regions: Region[] = [];
  const owners = new Map<Phrase, Region>();
  for (const { kind, layer, box, phrases: requested, score, extentMargin } of candidates.toSorted(compareCandidates)) {
    const phrases = requested.filter((phrase) => !owners.has(phrase));
    if (score <= 0 || phrases.length < (1 - MAX_LOST_RATIO) * requested.length) continue;
    const region = { kind, layer, box, phrases, score, extentMargin };
    regions.push(region);
    for (let i = 0; i < phrases.length; i++) owners.set(phrases[i], region);
  }
  return { regions, owners };
}
