import { type Remote, wrap } from 'comlink';
import type { Analysis } from './analysis.ts';
import './transfer.ts';

export interface AnalysisWorker {
  analysis: Remote<Analysis>;
  /** Rejects if the worker's script cannot be loaded or run. It never resolves. */
  failure: Promise<never>;
  /** Calls under way never settle, so nothing of this file is shown afterwards. */
  terminate(): void;
}

export function startAnalysisWorker(): AnalysisWorker {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = ({ message = 'it could not be loaded' }) => {
      reject(new Error(`The background worker stopped: ${message}`));
    };
  });
  return { analysis: wrap<Analysis>(worker), failure, terminate: () => worker.terminate() };
}
