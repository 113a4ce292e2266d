// Records from the lines of a document. This directory is loaded on demand.
import type { Attachment } from '../../model/annotation.ts';
import type { DocumentRecord, Template, TemplateName } from '../../model/record.ts';
import { applyMarksBelow, detectDecimalMarks, findAmounts } from './amounts.ts';
import { CompiledTemplate } from './compiled-template.ts';
import { Calendar, findDates, findUnanimousOrder } from './dates.ts';
import { hasSameSender } from './first-pages.ts';
import { findHeaders } from './headers.ts';
import { Line } from './line.ts';
import type { PageLines } from './page-lines.ts';
import { generateReadings } from './readings.ts';
import { RecordBuilder } from './record-builder.ts';
import { splitRecords } from './split.ts';
import { INVOICE } from './templates/invoice.ts';
import { STATEMENT } from './templates/statement.ts';

const BUILT_IN: Record<TemplateName, Template> = { invoice: INVOICE, statement: STATEMENT };
const compiledBuiltIns = new Map<Template, CompiledTemplate>();

/** Throws BAD_OPTION, with the path of the mistake, unless `template` is a built-in name or a valid template. */
export async function compileTemplate(template: unknown): Promise<CompiledTemplate> {
  if (template === 'invoice' || template === 'statement') {
    return compiledBuiltIns.getOrInsertComputed(BUILT_IN[template], (source) => new CompiledTemplate(source));
  }
  return new CompiledTemplate((await import('./template-schema.ts')).parseTemplate(template));
}

/** At least one record. `checkBudget` throws once the caller has aborted or timed out. */
export async function buildRecords(
  pages: readonly PageLines[],
  attachments: readonly Attachment[],
  template: CompiledTemplate,
  checkBudget: () => Promise<void>,
): Promise<DocumentRecord[]> {
  const lines: Line[] = [];
  for (const page of pages) for (const line of page.lines) lines.push(new Line(page, line, lines.length));
  const decimalMarks = detectDecimalMarks(lines);
  const getDecimalMark = ({ page }: Line) => template.source.decimalMark ?? decimalMarks.get(page) ?? '.';
  for (const line of lines) {
    line.dates = findDates(line);
    line.amounts = findAmounts(line, getDecimalMark(line));
    if (line.index > 0) applyMarksBelow(line, lines[line.index - 1]);
    line.labels = template.labels.findTokens(line);
    if (line.page !== lines[line.index + 1]?.page) await checkBudget();
  }
  const fileOrder = findUnanimousOrder(lines);
  const headers = template.keyColumn ? findHeaders(lines, template) : [];
  const headerByLine = new Map(headers.map((header) => [header.lines[0], header]));
  const rows = template.source.splitOn ? (generateReadings(lines, headers, template).next().value?.rows ?? []) : [];

  const records: DocumentRecord[] = [];
  const builders: RecordBuilder[] = [];
  let previousPart: Line[] | undefined;
  for (const part of splitRecords(lines, new Set(rows.map(({ line }) => line)), template)) {
    const ownHeaders = part.flatMap((line) => headerByLine.get(line) ?? []);
    const hasDecimalComma = part.length > 0 && getDecimalMark(part[0]) === ',';
    const calendar = new Calendar(part, template.source.dateOrder, hasDecimalComma, fileOrder);
    const builder = new RecordBuilder(part, ownHeaders, template, calendar, records.at(-1));
    builders.push(builder);
    records.push(builder.build(previousPart && hasSameSender(part, previousPart) ? records.at(-1) : undefined));
    previousPart = part;
    await checkBudget();
  }
  const xmlFiles = attachments.filter(({ name, mimeType }) => /\.xml$/i.test(name) || mimeType?.endsWith('xml'));
  if (xmlFiles.length > 0) {
    const { applyEmbeddedInvoices } = await import('./embedded-invoice.ts');
    await applyEmbeddedInvoices(xmlFiles, records, builders, template);
  }
  return records;
}
