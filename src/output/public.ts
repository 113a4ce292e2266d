export { type Chunk, type ChunkOptions, toChunks } from './chunks/index.ts';
export { type Location, locate, mergeBoxes, type PageBox } from './citations.ts';
export type { ImageUrl } from './document-options.ts';
export { type HtmlOptions, toHtml } from './html.ts';
export { type MappedMarkdown, toMappedMarkdown, toMarkdown } from './markdown/index.ts';
export type { MarkdownOptions } from './markdown/writer.ts';
export type { SourceEntry } from './output.ts';
export type { PageDiagnostic, QualityReport } from './quality-index.ts';
export { createSearchIndex } from './search/index.ts';
export type * from './search/types.ts';
export {
  type CsvOptions,
  exportTables,
  type TableFormat,
  type TableMarkupOptions,
  type Tables,
  tablesToHtml,
  tablesToMarkdown,
  toCsv,
  toTsv,
  toXlsx,
} from './tables/export.ts';
export { toRecords, toRows, type ValueOptions } from './tables/values.ts';
export { type PlainTextOptions, toText } from './text.ts';
