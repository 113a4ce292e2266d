import { finished } from 'node:stream/promises';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, type Handler, Hono } from 'hono';
import manifest from '../../../package.json' with { type: 'json' };
import type { Summary } from '../batch/convert.ts';
import { OPERATIONS, type Operation } from '../batch/formats.ts';
import type { ConverterPool } from '../batch/pool.ts';
import { buildErrorBody, RequestError, STATUS } from './errors.ts';
import { rejectOtherHosts, rejectWebPages, requireToken } from './guards.ts';
import { type Intake, readPdf } from './intake.ts';
import { buildOpenApiDocument } from './openapi.ts';
import type { Outbox } from './outbox.ts';
import { createOptionsParser, PAGE_COUNT_HEADER, PASSWORD_HEADER, WARNINGS_HEADER } from './parameters.ts';

type Env = { Bindings: HttpBindings };

export interface AppParts {
  pool: ConverterPool;
  intake: Intake;
  outbox: Outbox;
  token: string | undefined;
  isLoopback: boolean;
}

/** A browser that displays a response must not execute content from the PDF. */
const SANDBOX_HEADERS = { 'X-Content-Type-Options': 'nosniff', 'Content-Security-Policy': 'sandbox' };

export function createApp(parts: AppParts): Hono<Env> {
  const { intake, token, isLoopback } = parts;
  const app = new Hono<Env>();
  app.use(rejectWebPages);
  if (token !== undefined) app.use('/v1/*', requireToken(token));
  else if (isLoopback) app.use(rejectOtherHosts);
  app.get('/health', (context) =>
    context.json({ status: intake.isFull ? 'busy' : 'ok', version: manifest.version, ...intake.load }),
  );
  app.get('/openapi.json', (context) => context.json(buildOpenApiDocument(token !== undefined)));
  for (const operation of Object.keys(OPERATIONS) as Operation[])
    app.post(`/v1/${operation}`, createHandler(operation, parts));
  app.notFound((context) =>
    sendError(new RequestError('NOT_FOUND', 'there is no such operation: see /openapi.json'), context),
  );
  return app.onError(sendError);
}

function createHandler(operation: Operation, { pool, intake, outbox }: AppParts): Handler<Env> {
  const parseOptions = createOptionsParser(operation);
  return async (context) => {
    const { incoming, outgoing } = context.env;
    const options = parseOptions(new URL(context.req.url).searchParams, context.req.header(PASSWORD_HEADER));
    await intake.admit(incoming, outgoing, async (upload, closed) => {
      const source = await readPdf(upload, incoming.headers['content-type']);
      const { body, summary } = await pool.run({ source, operation, options, threads: 1 }, closed);
      const isStream = !(body instanceof Uint8Array);
      // Node's own response costs less than a web Response and its stream.
      outgoing.writeHead(200, {
        'Content-Type': OPERATIONS[operation].mediaType,
        ...SANDBOX_HEADERS,
        ...(isStream ? {} : { 'Content-Length': body.length, ...buildSummaryHeaders(summary) }),
      });
      await outbox.send(isStream ? appendErrorLine(body) : [body], outgoing, closed);
    });
    return RESPONSE_ALREADY_SENT;
  };
}

const buildSummaryHeaders = ({ pageCount, warnings }: Summary) => ({
  [PAGE_COUNT_HEADER]: String(pageCount),
  [WARNINGS_HEADER]: [...new Set(warnings.map(({ code }) => code))].join(','),
});

/** The status has been sent by the time that a later page fails, so the error becomes the last line. */
async function* appendErrorLine(lines: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  try {
    yield* lines;
  } catch (error) {
    yield Buffer.from(`${JSON.stringify(buildErrorBody(error))}\n`);
  }
}

async function sendError(error: unknown, context: Context<Env>): Promise<Response> {
  const { incoming, outgoing } = context.env;
  // Closing a connection on a client that is still sending would discard the response.
  if (!outgoing.shouldKeepAlive) await finished(incoming.resume()).catch(() => {});
  const body = buildErrorBody(error);
  const status = STATUS[body.error.code];
  return context.json(
    body,
    status,
    status === STATUS.BUSY ? { ...SANDBOX_HEADERS, 'Retry-After': '1' } : SANDBOX_HEADERS,
  );
}
