import type { Box } from '../../model/box.ts';
import type { StrategyOptions } from './strategies/options.ts';

export interface TableOptions extends StrategyOptions {
  /** Where the table is. The automatic finder reads all the text in this box as one table. */
  area?: Box;
  /** The x positions of the borders between columns; for a sideways table, their y positions. */
  columns?: number[];
}
