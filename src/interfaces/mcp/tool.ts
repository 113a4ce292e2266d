import type { CallToolResult } from '@modelcontextprotocol/server';
import type { OptionSpecs } from '../../model/options/spec.ts';
import { OPTIONS, type OperationOptions } from '../batch/options.ts';
import type { ConverterPool } from '../batch/pool.ts';
import type { Caller, ConversionCache } from './conversion-cache.ts';
import type { Roots } from './roots.ts';

export interface Services {
  roots: Roots;
  pool: ConverterPool;
  cache: ConversionCache;
}

/** The inputs of all tools together. */
export interface ToolInput extends OperationOptions {
  path?: string;
  offset?: number;
  format?: 'markdown' | 'text' | 'html' | 'json';
  section?: number;
  maxLevel?: number;
  contains?: string;
}

export interface ToolCall extends Services, Caller {
  /** Checked against the tool's `inputs`, and in their order. */
  input: ToolInput;
  /** The real path of `input.path`; empty for a tool that takes none. */
  source: string;
  offset: number;
}

export interface Tool {
  description: string;
  inputs: OptionSpecs;
  outputSchema: Record<string, unknown>;
  run(call: ToolCall): Promise<CallToolResult>;
}

export const PATH_INPUT: OptionSpecs = {
  path: {
    type: 'string',
    isRequired: true,
    description: 'a PDF: its absolute path, or its path within one of the root directories',
  },
};

export const OFFSET_INPUT: OptionSpecs = {
  offset: { type: 'integer', minimum: 0, description: 'the nextOffset of a truncated response, to continue it' },
};

const { pages: _, ...readingInputs } = OPTIONS.tables;

/** For the tools whose section numbers must agree. */
export const WHOLE_DOCUMENT_INPUTS: OptionSpecs = readingInputs;
