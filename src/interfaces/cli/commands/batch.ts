import { relative } from 'node:path';
import { type Command, Option } from 'commander';
import { POOL_OPTIONS, QUEUE_RUNNER_OPTIONS } from '../../../model/options/services.ts';
import { type BatchProgress, type BatchResult, batch } from '../../batch/batch.ts';
import { FORMAT_NAMES, type Format } from '../../batch/formats.ts';
import { FORMAT_OPTIONS, type FormatOptions } from '../../batch/options.ts';
import type { PoolOptions } from '../../batch/pool.ts';
import type { QueueRunnerOptions } from '../../queue/runner.ts';
import { readCorrectionsFlag } from '../corrections-flag.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { ProgressBar } from '../progress-bar.ts';
import { readTemplateFlag } from '../template-flag.ts';
import { printNote } from '../terminal.ts';

interface BatchFlags {
  out: string;
  format: Format;
  force?: boolean;
  quiet?: boolean;
  queue?: string;
}

export function define(command: Command): void {
  const queue = new Option('--queue <url>', 'hand the files to workers through this redis:// URL');
  command
    .argument('<inputs...>', 'PDFs, directories and globs')
    .requiredOption('-o, --out <directory>', 'where the outputs go')
    .addOption(new Option('-f, --format <format>', 'of the outputs').choices(FORMAT_NAMES).default('markdown'))
    .option('--force', 'convert files whose outputs are up to date too')
    .option('-q, --quiet', 'print failures only');
  addFlags(command, { ...FORMAT_OPTIONS, ...POOL_OPTIONS });
  command.addOption(queue.conflicts(['threads', 'timeout', 'memory', 'limit', 'ocrData']));
  addFlags(command, QUEUE_RUNNER_OPTIONS).action(run);
}

async function run(inputs: string[], flags: BatchFlags, command: Command): Promise<void> {
  const { out, format, force, quiet, queue: url } = flags;
  const formatOptions = readFlags<FormatOptions>(flags, FORMAT_OPTIONS);
  if (formatOptions.template !== undefined) formatOptions.template = await readTemplateFlag(formatOptions.template);
  formatOptions.corrections = readCorrectionsFlag(formatOptions.corrections);
  // With a queue, the variable is for the workers on this machine.
  if (url && command.getOptionValueSource('password') === 'env') formatOptions.password = undefined;
  const queueOptions = readFlags<QueueRunnerOptions>(flags, QUEUE_RUNNER_OPTIONS);
  const runner = url ? await (await import('../../queue/runner.ts')).queueRunner({ ...queueOptions, url }) : undefined;
  const display = new Display(quiet);
  const options = { ...formatOptions, ...readFlags<PoolOptions>(flags, POOL_OPTIONS), out, format, force, runner };
  const result = await batch(inputs, { ...options, onProgress: (step) => display.show(step) }).finally(() =>
    display.end(),
  );
  if (!quiet || result.report) printNote(formatSummary(result));
  if (!quiet && result.warningReport) printNote(`${result.warnings.length} with warnings; see ${result.warningReport}`);
  if (result.report) process.exitCode = 1;
}

function formatSummary({ converted, skipped, failures, report }: BatchResult): string {
  return `${converted} converted, ${skipped} up to date, ${failures.length} failed${report ? `; see ${report}` : ''}`;
}

/** Failures and warnings as they come, above a bar when stderr is a terminal. */
class Display {
  readonly #quiet: boolean;
  readonly #bar = new ProgressBar();

  constructor(quiet = false) {
    this.#quiet = quiet;
  }

  show({ done, total, file }: BatchProgress): void {
    if (file.status === 'failed') this.#note(file.input, `${file.code}: ${file.message}`);
    if (this.#quiet) return;
    if (file.status === 'converted' && file.warnings.length > 0) {
      this.#note(file.input, `warning ${[...new Set(file.warnings.map(({ code }) => code))].join(', ')}`);
    }
    this.#bar.update(done, total);
  }

  end(): void {
    this.#bar.stop();
  }

  #note(input: string, message: string): void {
    this.#bar.printNote(`${relative('', input)}: ${message}`);
  }
}
