// A tool's response: its content, a note for the model, and the same facts as structured content.
import type { CallToolResult } from '@modelcontextprotocol/server';
import { PdfError, type Warning } from '../../model/errors.ts';
import type { PageDiagnostic } from '../../output/quality-index.ts';
import { checkOffset, findListEnd } from './paging.ts';

export interface ResponseContext {
  pageCount?: number | null;
  warnings?: Warning[];
  diagnostics?: PageDiagnostic[];
  /** Sentences for the note. */
  remarks?: (string | false | undefined)[];
}

const MAX_LISTED_COUNT = 10;
const MAX_MESSAGE_CHARS = 1000;
/** A stdio client closes the connection on a message over 10 MiB, and a response holds its content twice. */
const MAX_CONTENT_BYTES = 2 * 2 ** 20;

const abridge = <Item extends { message: string }>(items: readonly Item[]): Item[] =>
  items.slice(0, MAX_LISTED_COUNT).map((item) => ({ ...item, message: item.message.slice(0, MAX_MESSAGE_CHARS) }));

function formatList(noun: string, items: readonly (Warning | PageDiagnostic)[]): string[] {
  const lines = abridge(items).map(
    ({ code, page, message }) => `${noun} ${code}${page ? ` on page ${page}` : ''}: ${message}`,
  );
  return items.length > lines.length
    ? [...lines, `And ${items.length - lines.length} more ${noun.toLowerCase()}s.`]
    : lines;
}

export function buildResponse(
  content: CallToolResult['content'][number],
  fields: object,
  context: ResponseContext,
): CallToolResult {
  const { pageCount, warnings = [], diagnostics = [], remarks = [] } = context;
  if (content.type === 'text' && Buffer.byteLength(content.text) > MAX_CONTENT_BYTES) {
    throw new PdfError(
      'LIMIT_EXCEEDED',
      `the item at offset is over ${MAX_CONTENT_BYTES} bytes, and cannot be divided`,
    );
  }
  const notes = [pageCount && `Pages in the document: ${pageCount}.`, ...remarks].filter(
    (note) => typeof note === 'string',
  );
  const text = [...notes, ...formatList('Warning', warnings), ...formatList('Diagnostic', diagnostics)].join('\n');
  const quality = {
    warnings: abridge(warnings),
    warningCount: warnings.length,
    diagnostics: abridge(diagnostics),
    diagnosticCount: diagnostics.length,
  };
  return {
    content: [content, { type: 'text', text }],
    structuredContent: { ...fields, notes, ...(pageCount && { pageCount, ...quality }) },
  };
}

export function buildTextResponse(
  text: string,
  offset: number,
  findEnd: (text: string, offset: number) => number,
  context: ResponseContext,
): CallToolResult {
  checkOffset(offset, text.length);
  const end = findEnd(text, offset);
  const isTruncated = end < text.length;
  const remark = isTruncated && `Cut short at character ${end} of ${text.length}: call again with offset ${end}.`;
  const part = text.slice(offset, end);
  return buildResponse(
    { type: 'text', text: part },
    { text: part, total: text.length, isTruncated, nextOffset: isTruncated ? end : null },
    { ...context, remarks: [...(context.remarks ?? []), remark] },
  );
}

/** Items after the first `maxResults` are only evidence that the list was cut. */
export function buildListResponse(
  allItems: readonly unknown[],
  offset: number,
  context: ResponseContext,
  maxResults = Infinity,
): CallToolResult {
  const items = allItems.slice(0, maxResults);
  checkOffset(offset, items.length);
  const end = findListEnd(items, offset);
  const nextOffset = end < items.length ? end : null;
  const isLimited = allItems.length > maxResults;
  const remarks = [
    ...(context.remarks ?? []),
    nextOffset === null
      ? `Items: ${items.length}.`
      : `Cut short at item ${end} of ${items.length}: call again with offset ${end}.`,
    isLimited && `There are more than these ${maxResults}: raise maxResults to get them.`,
  ];
  const part = items.slice(offset, end);
  return buildResponse(
    { type: 'text', text: JSON.stringify(part) },
    { items: part, total: items.length, isTruncated: isLimited || nextOffset !== null, nextOffset },
    { ...context, remarks },
  );
}
