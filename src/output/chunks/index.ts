import { computeEnclosingBox } from '../../model/box.ts';
import { checkOptions, createOptionError } from '../../model/option-checks.ts';
import { CHUNK_OPTIONS, DEFAULT_CHUNK_SIZE } from '../../model/options/output.ts';
import type { BlockKind, PortfolioMember, Result } from '../../model/result.ts';
import { checkResult } from '../../model/result-check.ts';
import { mergeBoxes, type PageBox } from '../citations.ts';
import { buildMergedBlocks, separatePages, splitByMember } from '../merged-blocks.ts';
import { QualityIndex, type QualityReport } from '../quality-index.ts';
import type { ChunkBuilder, Measure } from './chunk-builder.ts';
import { Packer, type Sizes } from './packer.ts';

export interface ChunkOptions {
  /** The most that a chunk holds: 1500 characters by default, or 400 tokens with `countTokens`. */
  size?: number;
  /** The most prose to repeat from the chunk before, in the same unit. Default a tenth of `size`. */
  overlap?: number;
  /** Makes `size` and `overlap` count tokens. */
  countTokens?: (text: string) => number;
  /** False keeps every chunk within one page. Default true. */
  acrossPages?: boolean;
  /** Keep page headers, footers, page numbers and watermarks. Default false. */
  furniture?: boolean;
}

export interface Chunk extends QualityReport {
  /** From 0. */
  index: number;
  /** Markdown whose only inline styles are superscripts, subscripts and strikes. Digits there are Unicode's: m², H₂O. */
  text: string;
  /** How many characters at the start of `text` repeat the chunk before. */
  overlap: number;
  /** The headings that it lies under, outermost first. */
  headings: string[];
  pages: number[];
  /** The `label` of each of `pages`: the number that a reader sees on it. */
  pageLabels: (string | null)[];
  /** What to highlight when citing it. */
  boxes: PageBox[];
  /** One box around it on each of its pages. */
  bounds: PageBox[];
  kinds: BlockKind[];
  blockCount: number;
  /** By `countTokens`, or else a quarter of its characters. */
  tokens: number;
  /** The highest of its pages. */
  complexity: number;
  /** In a portfolio: the member that it comes from, and its first page there. */
  member?: PortfolioMember;
}

const DEFAULT_OVERLAP_RATIO = 0.1;
const CHARACTERS_PER_TOKEN = 4;

function createCheckedCounter(countTokens: Measure): Measure {
  return (text) => {
    const count = countTokens(text);
    if (typeof count === 'number' && count >= 0) return count;
    throw createOptionError('the value of countTokens', 'a number', Array.isArray(count) ? 'an array' : count);
  };
}

function getSizes({
  countTokens,
  size = DEFAULT_CHUNK_SIZE[countTokens ? 'tokens' : 'characters'],
  overlap,
}: ChunkOptions): Sizes {
  // More would repeat the text many times over.
  if (overlap !== undefined && overlap > size / 2)
    throw createOptionError('overlap', `at most half of size (${size})`, overlap);
  const measure = countTokens ? createCheckedCounter(countTokens) : (text: string) => text.length;
  return { size, overlap: overlap ?? Math.floor(size * DEFAULT_OVERLAP_RATIO), measure };
}

function getChunkLocation(builder: ChunkBuilder): Pick<Chunk, 'pages' | 'boxes' | 'bounds'> {
  const boxes = mergeBoxes(builder.boxes);
  const byPage = new Map<number, PageBox>();
  for (const box of boxes)
    byPage.set(box.page, { page: box.page, ...computeEnclosingBox([box, byPage.get(box.page) ?? box]) });
  const bounds = [...byPage.values()].sort((a, b) => a.page - b.page);
  return { pages: bounds.map(({ page }) => page), boxes, bounds };
}

/** Cuts a document into chunks for retrieval, each with its headings, and its pages and boxes to cite. */
export function toChunks(result: Result, options: ChunkOptions = {}): Chunk[] {
  checkResult(result);
  checkOptions(options, CHUNK_OPTIONS);
  const { acrossPages = true, furniture = false, countTokens } = options;
  const pagesByNumber = new Map(result.pages.map((page) => [page.number, page]));
  const quality = new QualityIndex(result);
  const chunks: Chunk[] = [];
  const sizes = getSizes(options);
  const addChunk = (builder: ChunkBuilder, headings: string[]): void => {
    const { text, overlap, blocks } = builder;
    const location = getChunkLocation(builder);
    const member = pagesByNumber.get(location.pages[0])?.member;
    chunks.push({
      index: chunks.length,
      text,
      overlap,
      headings,
      ...location,
      pageLabels: location.pages.map((page) => pagesByNumber.get(page)?.label ?? null),
      kinds: [...new Set(Array.from(blocks, (block) => block.kind))],
      blockCount: blocks.size,
      tokens: countTokens?.(text) ?? Math.ceil(text.length / CHARACTERS_PER_TOKEN),
      complexity: location.pages.reduce((most, page) => Math.max(most, pagesByNumber.get(page)?.complexity ?? 0), 0),
      ...quality.getReport(builder.boxes),
      ...(member && { member }),
    });
  };
  for (const document of splitByMember(result)) {
    const packer = new Packer(sizes, addChunk);
    for (const part of acrossPages ? [document] : separatePages(document)) {
      for (const mergedBlock of buildMergedBlocks(part, furniture)) packer.add(mergedBlock);
      packer.flush();
    }
  }
  return chunks;
}
