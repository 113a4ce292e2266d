// What the LangChain and LlamaIndex loaders share: a PDF as texts with metadata.

import { type ExtractOptions, extract } from '../../api/extract.ts';
import { checkReadingOptions } from '../../api/options.ts';
import type { Source } from '../../api/source.ts';
import { roundBox } from '../../model/box.ts';
import { CHUNK_OPTIONS } from '../../model/options/output.ts';
import { EXTRACT_OPTIONS } from '../../model/options/reading.ts';
import { pickOptions } from '../../model/options/spec.ts';
import type { Result } from '../../model/result.ts';
import { type ChunkOptions, toChunks } from '../../output/chunks/index.ts';
import type { PageBox } from '../../output/citations.ts';
import { toMarkdown } from '../../output/markdown/index.ts';
import { separatePages } from '../../output/merged-blocks.ts';
import { QualityIndex, type QualityReport } from '../../output/quality-index.ts';

export interface LoaderOptions extends ExtractOptions, ChunkOptions {
  /** What one document is. Default `chunks`. */
  mode?: 'chunks' | 'pages' | 'blocks' | 'document';
}

export interface Loaded {
  text: string;
  metadata: Record<string, string | number>;
}

// Many vector stores take only strings and numbers as metadata, so lists are joined or written as JSON.
type Splitter = (result: Result, options: ChunkOptions, quality: QualityIndex) => (Loaded & QualityReport)[];

const getMarkdown = (result: Result, { furniture }: ChunkOptions): string =>
  toMarkdown(result, { furniture, images: false }).trimEnd();

/** Unbounded, so that each overlaps every diagnostic of its page. */
const getPageBoxes = ({ pages }: Result): PageBox[] =>
  pages.map(({ number }) => ({ page: number, x0: -Infinity, top: -Infinity, x1: Infinity, bottom: Infinity }));

const joinCodes = (items: readonly { code: string }[]): string => [...new Set(items.map(({ code }) => code))].join(' ');

const chunks: Splitter = (result, options) =>
  toChunks(result, options).map(
    ({ text, index, pages, headings, boxes, tokens, complexity, warnings, diagnostics }) => ({
      text,
      warnings,
      diagnostics,
      metadata: {
        page: pages[0],
        lastPage: pages[pages.length - 1],
        chunk: index,
        headings: headings.join(' > '),
        boxes: JSON.stringify(boxes),
        tokens,
        complexity,
      },
    }),
  );

const pages: Splitter = (result, options, quality) =>
  separatePages(result).map((part) => {
    const [{ number, complexity }] = part.pages;
    const report = quality.getReport(getPageBoxes(part));
    return { text: getMarkdown(part, options), metadata: { page: number, complexity }, ...report };
  });

const blocks: Splitter = (result, options, quality) =>
  result.pages.flatMap((page) =>
    page.blocks.map((block) => ({
      text: getMarkdown({ ...result, pages: [{ ...page, blocks: [block] }], tables: [] }, options),
      ...quality.getReport([{ page: page.number, ...roundBox(block) }]),
      metadata: {
        page: page.number,
        kind: block.kind,
        boxes: JSON.stringify([{ page: page.number, ...roundBox(block) }]),
      },
    })),
  );

const document: Splitter = (result, options, quality) => [
  { text: getMarkdown(result, options), metadata: {}, ...quality.getReport(getPageBoxes(result)) },
];

const SPLITTERS = { chunks, pages, blocks, document };

export async function loadDocuments(source: Source, options: LoaderOptions, name?: string): Promise<Loaded[]> {
  checkReadingOptions(options, {
    ...CHUNK_OPTIONS,
    mode: { choices: Object.keys(SPLITTERS), description: 'what one document is' },
  });
  return splitResult(await extract(source, pickOptions(options, EXTRACT_OPTIONS)), options, name);
}

export function splitResult(result: Result, options: LoaderOptions, name?: string): Loaded[] {
  const { mode = 'chunks' } = options;
  const shared: Loaded['metadata'] = { pageCount: result.pageCount };
  if (name) shared.source = name;
  if (result.metadata.title) shared.title = result.metadata.title;
  if (result.warnings.length > 0) shared.warnings = joinCodes(result.warnings);
  const members = new Map(result.pages.map(({ number, member }) => [number, member]));
  return SPLITTERS[mode](result, pickOptions(options, CHUNK_OPTIONS), new QualityIndex(result))
    .filter(({ text }) => text)
    .map(({ text, metadata, warnings, diagnostics }) => {
      if (warnings.length > 0) metadata.pageWarnings = joinCodes(warnings);
      if (diagnostics.length > 0) metadata.diagnostics = joinCodes(diagnostics);
      const member = members.get(Number(metadata.page));
      return { text, metadata: { ...shared, ...metadata, ...(member && { member: member.path.join('/') }) } };
    });
}
