// The flags that say how tables are found, for `tables` and `annotate`.
import type { Command } from 'commander';
import type { TableOptions } from '../../analysis/tables/index.ts';
import type { Strategy } from '../../analysis/tables/strategies/options.ts';
import type { OptionSpecs } from '../../model/options/spec.ts';
import { STRATEGIES, STRATEGY_OPTIONS, TABLE_OPTIONS } from '../../model/options/tables.ts';
import { addFlags, readFlags } from './option-flags.ts';

export interface TableFlags {
  strategy?: Strategy;
  set?: TableOptions;
}

const SHORTHANDS: OptionSpecs<TableFlags> = {
  strategy: {
    choices: STRATEGIES,
    flag: '--strategy <name>',
    description: "pdfplumber's method for both axes, instead of the automatic finder",
  },
  set: {
    type: 'object',
    properties: Object.fromEntries(Object.entries(STRATEGY_OPTIONS).filter(([, spec]) => !('flag' in spec))),
    flag: '--set <name=value>',
    description: "a strategy's setting, such as snapTolerance=5",
  },
};

export const addTableFlags = (command: Command): Command => addFlags(command, { ...TABLE_OPTIONS, ...SHORTHANDS });

/** Undefined when no flag was given. */
export function getTableOptions(flags: TableFlags): TableOptions | undefined {
  const { strategy, set } = flags;
  const options = {
    ...(strategy && { verticalStrategy: strategy, horizontalStrategy: strategy }),
    ...readFlags<TableOptions>(flags, TABLE_OPTIONS),
    ...set,
  };
  return Object.keys(options).length > 0 ? options : undefined;
}
