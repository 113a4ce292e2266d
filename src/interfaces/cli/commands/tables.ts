import { type Command, Option } from 'commander';
import { CSV_OPTIONS } from '../../../model/options/output.ts';
import type { Table } from '../../../model/table.ts';
import { type CsvOptions, exportTables, TABLE_FORMATS, type TableFormat } from '../../../output/tables/export.ts';
import { type DocumentFlags, defineDocumentCommand, type Job } from '../document-command.ts';
import { addAnalysisFlags } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { getExtension, inferFormat } from '../output-format.ts';
import { addTableFlags, getTableOptions, type TableFlags } from '../table-flags.ts';
import { printNote } from '../terminal.ts';

interface TablesFlags extends DocumentFlags, TableFlags, CsvOptions {
  format?: TableFormat;
  decimal?: '.' | ',';
  join: boolean;
  out?: string;
}

async function readTables(job: Job<TablesFlags>): Promise<Table[]> {
  const { tables, pages } = await job.extract({ tables: getTableOptions(job.flags) });
  return job.flags.join ? tables : pages.flatMap((page) => page.tables);
}

export function define(command: Command): void {
  defineDocumentCommand<TablesFlags>(command, async (job) => {
    const { flags } = job;
    const { output, decimal, delimiter } = flags;
    const format = flags.format ?? inferFormat(output, ['csv', 'tsv', 'xlsx', 'html', 'markdown', 'json']);
    const options = readFlags<CsvOptions>(flags, CSV_OPTIONS);
    if (decimal) options.numbers = decimal;
    if (delimiter === '\\t') options.delimiter = '\t';
    const tables = await readTables(job);
    if (tables.length === 0 && !flags.quiet) printNote('no tables found; `pdfquarry annotate` shows what was seen');
    if (!flags.out) return exportTables(tables, format, options);
    const directory = await job.openDirectory(flags.out);
    for (const [index, table] of tables.entries()) {
      const name = `table-${index + 1}-page-${table.page}${getExtension(format === 'records' ? 'json' : format)}`;
      await directory.save(name, await exportTables(table, format, options));
    }
    return '';
  });
  addFlags(command, CSV_OPTIONS)
    .addOption(
      new Option('-f, --format <format>', "by default, what -o's name implies, or else csv").choices(TABLE_FORMATS),
    )
    .addOption(new Option('--out <directory>', 'write a file for each table').conflicts('output'))
    .addOption(new Option('--decimal <mark>', 'like --numbers, with this decimal mark').choices(['.', ',']))
    .option('--no-join', 'keep apart the parts of a table that runs over pages');
  addAnalysisFlags(addTableFlags(command));
}
