export type { Cell, JoinedTable, Table } from '../../model/table.ts';
export type { Rule, RuleOptions } from '../graphics/rules.ts';
export type { TableOptions } from './index.ts';
export type { Strategy, StrategyOptions, TableGeometry } from './strategies/index.ts';
