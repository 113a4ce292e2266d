import type { Target } from './annotation.ts';

export interface OutlineEntry extends Target {
  title: string;
  /** From 1. */
  level: number;
  children: OutlineEntry[];
}

export type FlatOutlineEntry = Omit<OutlineEntry, 'children'>;
