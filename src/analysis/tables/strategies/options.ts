import type { Box } from '../../../model/box.ts';
import { createOptionError } from '../../../model/option-checks.ts';
import { DEFAULT_TOLERANCE_PT, type STRATEGIES, STRATEGY_OPTIONS } from '../../../model/options/tables.ts';

export type Strategy = (typeof STRATEGIES)[number];

const AXES = [
  ['verticalStrategy', 'explicitVerticalLines'],
  ['horizontalStrategy', 'explicitHorizontalLines'],
] as const;

type Specs = typeof STRATEGY_OPTIONS;
/** Lengths in points, and word counts. An X or Y option overrides the one without. */
type NumericName = {
  [Name in keyof Specs]: Specs[Name] extends { type: 'number' | 'integer' } ? Name : never;
}[keyof Specs];

/** A position across the whole page, or a box whose sides count. */
export type ExplicitLine = number | Box;

/** pdfplumber's table settings, in camel case. Giving any of them turns the automatic finder off. */
export interface StrategyOptions extends Partial<Record<NumericName, number>> {
  /** Where the borders between columns come from. Default `lines`. */
  verticalStrategy?: Strategy;
  /** Where the borders between rows come from. Default `lines`. */
  horizontalStrategy?: Strategy;
  /** Added to what the strategy finds. */
  explicitVerticalLines?: ExplicitLine[];
  explicitHorizontalLines?: ExplicitLine[];
  /** A space character does not end a word. Default false. */
  textKeepBlankChars?: boolean;
  /** Default true. The `text` strategy makes a blank row of the gap between two lines. */
  keepBlankRows?: boolean;
  /** Try `text` on both axes when the strategies find no table. Default false. */
  fallbackToText?: boolean;
}

/** With the options that the automatic finder has too. */
export interface Settings extends StrategyOptions {
  area?: Box;
  columns?: number[];
}

const NAMES = Object.keys(STRATEGY_OPTIONS) as (keyof StrategyOptions)[];

export const usesStrategies = (options: StrategyOptions): boolean => NAMES.some((name) => options[name] !== undefined);

export const computeTolerance = (
  options: Settings,
  kind: 'snap' | 'join' | 'intersection' | 'text',
  axis: 'X' | 'Y',
): number => options[`${kind}${axis}Tolerance`] ?? options[`${kind}Tolerance`] ?? DEFAULT_TOLERANCE_PT;

/** Throws BAD_OPTION if an `explicit` strategy has too few lines. */
export function checkExplicitLines(options: Settings): void {
  for (const [strategy, name] of AXES) {
    const lines = options[name] ?? [];
    const given =
      lines.length > 1 || typeof lines[0] === 'object' || (strategy === 'verticalStrategy' && options.columns);
    if (options[strategy] === 'explicit' && !given) {
      throw createOptionError(name, `two or more lines when ${strategy} is explicit`, lines.length);
    }
  }
}
