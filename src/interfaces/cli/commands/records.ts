import { relative } from 'node:path';
import { type Command, Option } from 'commander';
import { checkIsNotInput } from '#platform/output';
import { compileTemplate } from '../../../analysis/records/index.ts';
import { PdfError } from '../../../model/errors.ts';
import { parseTemplateText } from '../../../model/options/records.ts';
import { POOL_OPTIONS } from '../../../model/options/services.ts';
import { type LedgerEntry, type LedgerFile, type LedgerUnit, listEntries, listNotes } from '../../../output/ledger.ts';
import { formatLedger } from '../../../output/ledger-formats.ts';
import { toUnicodePath } from '../../../platform/node/paths.ts';
import { toFailure } from '../../batch/failure.ts';
import { findInputs } from '../../batch/inputs.ts';
import { OPTIONS, type OperationOptions, parseOperationOptions } from '../../batch/options.ts';
import { ConverterPool, type PoolOptions } from '../../batch/pool.ts';
import { writeOutput } from '../document-command.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { ProgressBar } from '../progress-bar.ts';
import { readTemplateFlag } from '../template-flag.ts';
import { printNote, toJsonLine } from '../terminal.ts';

const FORMATS = ['csv', 'tsv', 'xlsx', 'json', 'ndjson'] as const;
const MAX_NOTE_COUNT = 20;

interface RecordsFlags {
  template?: string;
  output?: string;
  format?: (typeof FORMATS)[number];
  per?: LedgerUnit;
  quiet?: boolean;
}

export function define(command: Command): void {
  const perHelp = 'what a line of CSV, or of the first sheet, holds (default: row if rows have dates)';
  command
    .argument('<inputs...>', 'PDFs, directories and globs')
    .option('-o, --output <file>', 'write here instead of stdout')
    .addOption(new Option('-f, --format <format>', 'by default from the extension of -o, or else csv').choices(FORMATS))
    .addOption(new Option('--per <unit>', perHelp).choices(['record', 'row']))
    .option('-q, --quiet', 'print failures only');
  addFlags(command, { ...OPTIONS.records, ...POOL_OPTIONS }).action(run);
}

async function run(patterns: string[], flags: RecordsFlags): Promise<void> {
  const { output, quiet } = flags;
  const format = flags.format ?? inferFormat(output, FORMATS);
  if (flags.template === undefined)
    throw new PdfError('BAD_OPTION', 'give --template: invoice, statement or a JSON file');
  const templateText = await readTemplateFlag(flags.template);
  const { source: template } = await compileTemplate(parseTemplateText(templateText));
  const options = parseOperationOptions('records', {
    ...readFlags<object>(flags, OPTIONS.records),
    template: templateText,
  });
  const inputs = await findInputs(patterns);
  const paths = Array.from(inputs.files.values(), ({ path }) => path);
  if (paths.length + inputs.unreadable.length === 0)
    throw new PdfError('FILE_NOT_FOUND', `there is no PDF in ${patterns.join(', ')}`);
  if (output && output !== '-') {
    for (const path of templateText === flags.template ? paths : [...paths, flags.template])
      checkIsNotInput(output, path);
  }

  const files = await readFiles(paths, options, readFlags<PoolOptions>(flags, POOL_OPTIONS), quiet);
  for (const { input, code, message } of inputs.unreadable) {
    files.push({ file: formatPath(input), records: [], error: { code, message } });
  }
  const entries = files.flatMap(listEntries);
  if (format === 'json') await writeOutput(toJsonLine(entries), output);
  else if (format === 'ndjson')
    await writeOutput(
      entries.map((entry) => toJsonLine(entry)),
      output,
    );
  else await writeOutput(await formatLedger(entries, template, format, flags.per), output);
  printSummary(entries, files.length, quiet);
  if (entries.some(({ status }) => status === 'failed')) process.exitCode = 1;
}

const formatPath = (path: string): string => toUnicodePath(relative('', path));

/** Each file is read in a process of the pool, so that one that crashes or hangs stops nothing. */
async function readFiles(
  paths: readonly string[],
  options: OperationOptions,
  poolOptions: PoolOptions,
  quiet = false,
): Promise<LedgerFile[]> {
  const pool = new ConverterPool(poolOptions);
  const bar = new ProgressBar();
  const threads = Math.max(1, Math.floor(pool.size / paths.length));
  let doneCount = 0;
  async function readFile(source: string): Promise<LedgerFile> {
    const file = formatPath(source);
    try {
      const { body } = await pool.run({ source, operation: 'records', options, threads });
      return { file, records: JSON.parse(new TextDecoder().decode(body as Uint8Array)), error: null };
    } catch (error) {
      // It would be the same for every file.
      if (error instanceof PdfError && error.code === 'BAD_OPTION') throw error;
      return { file, records: [], error: toFailure(error) };
    } finally {
      if (!quiet) bar.update(++doneCount, paths.length);
    }
  }
  try {
    return await Promise.all(paths.map(readFile));
  } finally {
    await pool.close();
    bar.stop();
  }
}

function printSummary(entries: readonly LedgerEntry[], fileCount: number, quiet = false): void {
  const { ok = [], check = [], failed = [] } = Object.groupBy(entries, ({ status }) => status);
  const listed = quiet ? failed : [...failed, ...check];
  for (const entry of listed.slice(0, MAX_NOTE_COUNT)) printNote(`${entry.file}: ${listNotes(entry).join('; ')}`);
  if (listed.length > MAX_NOTE_COUNT) printNote(`and ${listed.length - MAX_NOTE_COUNT} more; see the ledger`);
  if (quiet && failed.length === 0) return;
  printNote(`files: ${fileCount}, failed: ${failed.length}; records ok: ${ok.length}, to check: ${check.length}`);
}
