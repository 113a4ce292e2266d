// Checks that involve more than one declaration.
import type { TableOptions } from '../analysis/tables/index.ts';
import { checkExplicitLines } from '../analysis/tables/strategies/options.ts';
import { checkOptions } from '../model/option-checks.ts';
import { EXTRACT_OPTIONS } from '../model/options/reading.ts';
import type { OptionSpecs } from '../model/options/spec.ts';
import { TABLE_OPTIONS } from '../model/options/tables.ts';

export function checkTableOptions(options: TableOptions): void {
  checkOptions(options, TABLE_OPTIONS);
  checkExplicitLines(options);
}

/** The specs of the keys of `Options` that `extract` does not take. If there are any, the argument is required. */
type ExtraSpecs<Options> = keyof Options extends keyof typeof EXTRACT_OPTIONS
  ? []
  : [OptionSpecs<Omit<Options, keyof typeof EXTRACT_OPTIONS>>];

/** One object may serve `open`, `pages` and `extract`, so each takes the options of all three, and `extraSpecs`. */
export function checkReadingOptions<Options extends object>(
  options: Options,
  ...[extraSpecs]: NoInfer<ExtraSpecs<Options>>
): void {
  checkOptions<object>(options, extraSpecs ? { ...EXTRACT_OPTIONS, ...extraSpecs } : EXTRACT_OPTIONS);
  const { tables } = options as { tables?: TableOptions | boolean };
  if (typeof tables === 'object') checkExplicitLines(tables);
}
