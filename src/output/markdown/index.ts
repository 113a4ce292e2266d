import { checkOptions } from '../../model/option-checks.ts';
import { DOCUMENT_OPTIONS } from '../../model/options/output.ts';
import type { Result } from '../../model/result.ts';
import { Footnotes } from '../footnotes.ts';
import { buildMergedBlocks } from '../merged-blocks.ts';
import { Output, type SourceEntry } from '../output.ts';
import { splitAtPages } from '../page-split.ts';
import { type MarkdownOptions, MarkdownWriter } from './writer.ts';

export interface MappedMarkdown {
  markdown: string;
  /** An entry for each word, in order. */
  sourceMap: SourceEntry[];
}

function writeMarkdown(out: Output, result: Result, options: MarkdownOptions): string {
  checkOptions(options, DOCUMENT_OPTIONS);
  let mergedBlocks = buildMergedBlocks(result, options.furniture ?? false);
  if (options.pageMarkers) mergedBlocks = splitAtPages(mergedBlocks);
  const writer = new MarkdownWriter(
    out,
    options,
    (options.inlineStyles ?? true) === true ? new Footnotes(mergedBlocks) : undefined,
  );
  if (options.pageMarkers) {
    const blocksByPage = Map.groupBy(mergedBlocks, ({ page }) => page);
    for (const page of result.pages) {
      writer.writePageMarker(page);
      for (const mergedBlock of blocksByPage.get(page.number) ?? []) writer.write(mergedBlock);
    }
  } else {
    for (const mergedBlock of mergedBlocks) writer.write(mergedBlock);
  }
  return out.text && `${out.text}\n`;
}

/** The document as GitHub Flavored Markdown. */
export const toMarkdown = (result: Result, options: MarkdownOptions = {}): string =>
  writeMarkdown(new Output(), result, options);

/** The same Markdown as `toMarkdown`, with the page and box of every word. `locate` looks up a range. */
export function toMappedMarkdown(result: Result, options: MarkdownOptions = {}): MappedMarkdown {
  const sourceMap: SourceEntry[] = [];
  return { markdown: writeMarkdown(new Output(sourceMap), result, options), sourceMap };
}
