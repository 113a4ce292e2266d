import { yieldAndCheck } from '../engines/reader/checkpoint.ts';
import type { DocumentRecord, Template, TemplateName } from '../model/record.ts';
import type { ExtractOptions } from './extract.ts';
import { checkReadingOptions } from './options.ts';
import { PageRun } from './page-run.ts';
import type { Source } from './source.ts';

/**
 * Reads the fields and rows that `template` describes, and checks their arithmetic. There is a record for each invoice
 * or account, and always at least one: a document that does not match gives one with the diagnostic TEMPLATE_MISMATCH.
 */
export async function extractRecords(
  source: Source,
  template: TemplateName | Template,
  options: ExtractOptions = {},
): Promise<DocumentRecord[]> {
  return (await readRecords(source, template, options)).records;
}

/** `extractRecords`, and the page count of the file. */
export async function readRecords(
  source: Source,
  template: TemplateName | Template,
  options: ExtractOptions,
): Promise<{ records: DocumentRecord[]; pageCount: number }> {
  checkReadingOptions(options);
  const { buildRecords, compileTemplate } = await import('../analysis/records/index.ts');
  const compiled = await compileTemplate(template);
  async function readPart(part: PageRun): Promise<DocumentRecord[]> {
    const { catalog, engines } = part.document;
    const pages = await Array.fromAsync(part.each('lines', options, Infinity));
    const attachments = compiled.source.embeddedInvoice ? await catalog.attachments() : [];
    const records = await buildRecords(pages, attachments, compiled, () => yieldAndCheck(engines.budget));
    for (const record of records) record.warnings.push(...part.takeWarnings());
    // A page without text belongs to the record before it.
    for (const { number, warnings } of pages.filter((page) => page.warnings.length > 0)) {
      (records.findLast((record) => record.pages[0] <= number) ?? records[0]).warnings.push(...warnings);
    }
    return records;
  }
  const run = await PageRun.open(source, options);
  const { pageCount } = run.document.engines;
  let records: DocumentRecord[];
  try {
    if (!run.document.catalog.isPortfolio) records = await readPart(run);
    else records = await (await import('./portfolio.ts')).extractPortfolioRecords(run, options, readPart);
  } finally {
    await run.close();
  }
  return run.document.resolveUnlessAborted({ records, pageCount });
}
