export {
  type BatchOptions,
  type BatchProgress,
  type BatchResult,
  batch,
  type ConvertedFile,
  type FailedFile,
  type FileReport,
} from './batch.ts';
export type { Format } from './formats.ts';
export type { FormatOptions } from './options.ts';
export type { PoolOptions } from './pool.ts';
