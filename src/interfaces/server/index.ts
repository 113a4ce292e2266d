import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { checkOptions } from '../../model/option-checks.ts';
import { HTTP_OPTIONS, SERVE_OPTIONS } from '../../model/options/services.ts';
import { applyDefaults } from '../../model/options/spec.ts';
import { ConverterPool, type PoolOptions } from '../batch/pool.ts';
import { createApp } from './app.ts';
import { Intake } from './intake.ts';
import { Outbox } from './outbox.ts';

export interface ServeOptions extends PoolOptions {
  host?: string;
  /** 0 takes any free port. */
  port?: number;
  /** When given, every conversion needs `Authorization: Bearer TOKEN`. */
  token?: string;
  /** Megabytes of one upload. */
  uploadMb?: number;
  /** How many requests may wait for a converter. Any more get 503. */
  queueSize?: number;
  /** How long `close` waits for open requests. */
  graceMs?: number;
}

export interface RunningServer {
  url: string;
  /** False when other machines can reach it. */
  isLoopback: boolean;
  /** Takes no more requests, and finishes the open ones. */
  close(): Promise<void>;
}

export const SERVE_DEFAULTS = {
  host: HTTP_OPTIONS.host.default,
  port: HTTP_OPTIONS.port.default,
  uploadMb: HTTP_OPTIONS.uploadMb.default,
  queueSize: HTTP_OPTIONS.queueSize.default,
  graceMs: HTTP_OPTIONS.graceMs.default,
  timeoutMs: HTTP_OPTIONS.timeoutMs.default,
};

const MAX_UNSENT_BYTES_PER_CONVERTER = 256 * 2 ** 20;
const DOWNLOAD_STALL_TIMEOUT_MS = 10_000;

/** Starts the HTTP API. */
export async function serve(options: ServeOptions = {}): Promise<RunningServer> {
  checkOptions(options, SERVE_OPTIONS);
  const settings = applyDefaults(options, SERVE_OPTIONS);
  const { host, port, token, uploadMb, queueSize, graceMs } = settings;
  const pool = new ConverterPool(settings);
  const intake = new Intake(pool.size, queueSize, Math.floor(uploadMb * 2 ** 20));
  const outbox = new Outbox({
    maxBytes: pool.size * MAX_UNSENT_BYTES_PER_CONVERTER,
    stallTimeoutMs: DOWNLOAD_STALL_TIMEOUT_MS,
    isContended: () => intake.load.requests + intake.load.transfers > 1,
  });
  const server = createServer();
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new PdfError('IO_ERROR', `cannot listen on ${host}:${port}: ${getErrorMessage(error)}`, { cause: error });
  }
  const { address, family, port: boundPort } = server.address() as AddressInfo;
  const isLoopback = /^((::ffff:)?127\.|::1$)/.test(address);
  const app = createApp({ pool, intake, outbox, token, isLoopback });
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false, autoCleanupIncoming: false }));

  async function shutDown(): Promise<void> {
    const closed = once(server.close(), 'close');
    const grace = setTimeout(() => server.closeAllConnections(), Math.min(graceMs, 2 ** 31 - 1));
    await intake.close();
    clearTimeout(grace);
    server.closeAllConnections();
    await Promise.all([closed, pool.close()]);
  }

  let closing: Promise<void> | undefined;
  const url = `http://${family === 'IPv6' ? `[${address}]` : address}:${boundPort}`;
  return { url, isLoopback, close: () => (closing ??= shutDown()) };
}
