export { type QueueRunnerOptions, queueRunner } from './runner.ts';
export { type QueueWorker, startWorker, type WorkerOptions } from './worker.ts';
