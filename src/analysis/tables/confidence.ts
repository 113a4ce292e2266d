// How likely a table is to be right, from the scores of the decisions that made it.
import type { DiagnosticCode } from '../../model/diagnostic.ts';
import { toProbability } from '../scoring/tree-model.ts';
import { getErrorProbability } from './recognition/table-context.ts';

/** What a table's decisions concern, in the order of `TableContext.expectedErrors`, then those of detection. */
const SUBJECTS = [
  'where cells end',
  'its columns',
  'wrapped lines',
  'its rows',
  'spanning cells',
  'where it starts or ends',
  'whether it is a table',
];
/** Below this, a table is more likely to have an error than not. */
const MIN_CONFIDENCE = 0.5;

export interface Assessment {
  confidence: number;
  diagnostics: { code: DiagnosticCode; message: string }[];
}

/** `confidence` is the probability that no decision was wrong, taking errors as independent. */
export function assessTable(
  { score, extentMargin }: { score: number; extentMargin: number },
  recognitionErrors: Float64Array,
): Assessment {
  const structureErrors = [...recognitionErrors, getErrorProbability(extentMargin)];
  const confidence = toProbability(score) * Math.exp(-structureErrors.reduce((sum, count) => sum + count));
  if (confidence >= MIN_CONFIDENCE) return { confidence, diagnostics: [] };
  const errors = [...structureErrors, getErrorProbability(score)];
  const subject = SUBJECTS[errors.indexOf(Math.max(...errors))];
  const message = `The table has confidence ${confidence.toFixed(2)}. The closest decisions concern ${subject}.`;
  return { confidence, diagnostics: [{ code: 'TABLE_UNCERTAIN', message }] };
}
