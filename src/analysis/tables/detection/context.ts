import type { GraphicsIndex } from '../../graphics/graphics-index.ts';
import type { TagIndex } from '../../text/tag-index.ts';
import type { TextIndex } from '../../text/text-index.ts';

/** The scores of the lines at which a candidate stopped growing. */
export interface CandidateEnds {
  readonly topScore: number;
  readonly bottomScore: number;
}

/** One layer of a page, as the search for tables sees it. The arrays are indexed by phrase id. */
export interface DetectionContext {
  readonly text: TextIndex;
  readonly graphics: GraphicsIndex;
  readonly tags: TagIndex;
  /** The log-odds that a phrase and its right neighbour are in one table. */
  readonly linkScores: Float32Array;
  /** How many candidates hold a phrase. */
  readonly visitCounts: Uint8Array;
  /** The accepted candidate that holds a phrase, if there is one. */
  readonly owners: (CandidateEnds | undefined)[];
}
