// The options of a search through a whole document, in the interfaces whose query is always a string.
import { MATCH_OPTIONS } from './page.ts';
import type { OptionSpec, OptionSpecs } from './spec.ts';

export interface QueryOptions {
  regex?: boolean;
  matchCase?: boolean;
  wholeWord?: boolean;
  maxResults?: number;
}

export const QUERY_OPTIONS = {
  regex: { type: 'boolean', default: false, flag: '--regex', description: 'read the query as a regular expression' },
  ...MATCH_OPTIONS,
  maxResults: {
    type: 'integer',
    minimum: 1,
    flag: '--max-results <count>',
    description: 'the maximum number of results',
  },
} satisfies OptionSpecs<QueryOptions>;

export const QUERY = {
  type: 'string',
  pattern: '\\S',
  expected: 'some text',
  isRequired: true,
  description: 'the text to find',
} satisfies OptionSpec;

export const RANK_OPTIONS = { maxResults: { ...QUERY_OPTIONS.maxResults, default: 10 } } satisfies OptionSpecs;
