// The options of batches, queues and the server.
import { MAX_TIMER_MS } from '../limits.ts';
import { FLAT_OCR_OPTIONS } from './flat-ocr.ts';
import { OPEN_OPTIONS } from './reading.ts';
import type { OptionSpecs, ValueSpec } from './spec.ts';

const MS_PER_SECOND = 1000;

/** An empty value is usually an unset variable. */
const NON_EMPTY = { type: 'string', pattern: '[^]', expected: 'a string that is not empty' } satisfies ValueSpec;

export const POOL_OPTIONS = {
  threads: {
    type: 'integer',
    minimum: 1,
    defaultText: 'one for each core',
    flag: '--threads <count>',
    description: 'the number of files to convert at once',
    details: 'In a batch with fewer files, the other threads share their pages.',
  },
  timeoutMs: {
    type: 'number',
    minimum: 1,
    default: 3_600_000,
    flag: '--timeout <seconds>',
    flagScale: MS_PER_SECOND,
    description: 'the time for one file; beyond it, `TIMEOUT`',
  },
  memoryMb: {
    type: 'integer',
    // A converter takes about half of this for the smallest file.
    minimum: 192,
    default: 4096,
    flag: '--memory <megabytes>',
    description: 'resident megabytes for one file, at least 192; beyond it, `LIMIT_EXCEEDED`',
  },
  limits: OPEN_OPTIONS.limits,
  ocrData: FLAT_OCR_OPTIONS.ocrData,
} satisfies OptionSpecs;

export const HTTP_OPTIONS = {
  host: { ...NON_EMPTY, default: '127.0.0.1', flag: '--host <address>', description: 'the address to listen on' },
  port: {
    type: 'integer',
    minimum: 0,
    maximum: 65535,
    default: 8741,
    flag: '--port <number>',
    description: 'the port to listen on; 0 takes any free one',
  },
  token: {
    ...NON_EMPTY,
    isSecret: true,
    flag: '--token <token>',
    env: 'PDFQUARRY_TOKEN',
    description: 'everything under `/v1/` then needs `Authorization: Bearer TOKEN`',
  },
  uploadMb: {
    type: 'number',
    minimum: 0,
    default: 256,
    flag: '--max-upload <megabytes>',
    description: 'the maximum megabytes of one PDF',
  },
  queueSize: {
    type: 'integer',
    minimum: 0,
    default: 64,
    flag: '--queue-size <count>',
    description: 'the number of requests that may wait for a converter; any more get 503',
  },
  timeoutMs: {
    ...POOL_OPTIONS.timeoutMs,
    default: 600_000,
    description: 'the time for one file, from when its conversion starts',
  },
  graceMs: {
    type: 'number',
    minimum: 0,
    default: 30_000,
    flag: '--grace <seconds>',
    flagScale: MS_PER_SECOND,
    description: 'the time that open requests get to finish on SIGTERM or SIGINT',
  },
} satisfies OptionSpecs;

export const SERVE_OPTIONS = { ...POOL_OPTIONS, ...HTTP_OPTIONS };

const QUEUE_OPTIONS = {
  // It may hold a password.
  url: { type: 'string', isSecret: true, description: 'a `redis://` or `rediss://` URL' },
  name: {
    type: 'string',
    // BullMQ separates the parts of its keys with colons.
    pattern: '^[^:]+$',
    expected: 'a queue name with no colon',
    default: 'pdfquarry',
    flag: '--queue-name <name>',
    description: 'the name of the queue',
  },
} satisfies OptionSpecs;

export const QUEUE_RUNNER_OPTIONS = {
  ...QUEUE_OPTIONS,
  retries: {
    type: 'integer',
    minimum: 0,
    default: 2,
    flag: '--retries <count>',
    description: 'further attempts when a worker cannot read or write a file',
  },
} satisfies OptionSpecs;

export const WORKER_OPTIONS = {
  ...QUEUE_OPTIONS,
  password: OPEN_OPTIONS.password,
  leaseMs: {
    type: 'number',
    minimum: 100,
    maximum: MAX_TIMER_MS,
    default: 30_000,
    flag: '--lease <seconds>',
    flagScale: MS_PER_SECOND,
    description: 'the time after which other workers take the jobs of one that is unresponsive',
  },
  onError: { type: 'function', description: 'called on Redis errors' },
  ...POOL_OPTIONS,
} satisfies OptionSpecs;
