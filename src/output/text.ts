import { checkOptions } from '../model/option-checks.ts';
import { PLAIN_TEXT_OPTIONS } from '../model/options/output.ts';
import type { Result } from '../model/result.ts';
import type { Table } from '../model/table.ts';
import { buildJoinedText } from './joined-text.ts';
import { buildMergedBlocks } from './merged-blocks.ts';

export interface PlainTextOptions {
  /** Keep page headers, footers, page numbers and watermarks. Default true. */
  furniture?: boolean;
}

const tabbed = ({ rows }: Table): string =>
  rows.map((row) => row.map((text) => (text ?? '').replace(/[\t\r\n]/g, ' ')).join('\t')).join('\n');

/** The document as plain text: a paragraph to a line, an empty line between blocks, and tabs between cells. */
export function toText(result: Result, options: PlainTextOptions = {}): string {
  checkOptions(options, PLAIN_TEXT_OPTIONS);
  const text = buildMergedBlocks(result, options.furniture ?? true)
    .map((mergedBlock) => (mergedBlock.table ? tabbed(mergedBlock.table) : buildJoinedText(mergedBlock).text))
    .filter(Boolean)
    .join('\n\n');
  return text && `${text}\n`;
}
