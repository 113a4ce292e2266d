// Serves the inspector, and one PDF, to the browser of whoever started it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { getErrorMessage, PdfError } from '../../../model/errors.ts';

const LOOPBACK = '127.0.0.1';
/** A site that points its own name at the loopback address still sends that name. Any port may be a tunnel's. */
const LOCAL_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/;
const FORBIDDEN = 'Only this computer may use the inspector.';

export interface InspectorServer {
  /** Its path holds a secret, without which nothing is served. */
  url: string;
  server: Server;
}

/** The package ships one pdfium.wasm, in the web build beside `site`. */
export const getWasmPath = (site: string): string => join(site, '../web/pdfium.wasm');

/** Serves `site` under the path `root`, and `pdf` there as `document`. */
function createApp(root: string, site: string, pdf: string | undefined): Hono {
  const app = new Hono();
  // The page has a stricter policy of its own, which does not reach its worker.
  const contentSecurityPolicy = { defaultSrc: ["'self'", "'wasm-unsafe-eval'"], frameAncestors: ["'none'"] };
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }));
  app.use(async (context, next) => {
    context.header('Cache-Control', 'no-store');
    return LOCAL_HOST.test(context.req.header('host') ?? '') ? next() : context.text(FORBIDDEN, 403);
  });
  if (pdf) {
    // A link from anywhere may open the page, but only the page may fetch the PDF.
    app.use(`${root}/document`, async (context, next) =>
      (context.req.header('sec-fetch-site') ?? 'same-origin') === 'same-origin' ? next() : context.text(FORBIDDEN, 403),
    );
    app.get(`${root}/document`, serveStatic({ path: resolve(pdf) }));
  }
  app.get(`${root}/pdfium.wasm`, serveStatic({ path: getWasmPath(site) }));
  app.get(`${root}/*`, serveStatic({ root: site, rewriteRequestPath: (path) => path.slice(root.length) }));
  app.notFound((context) => context.text('Open the whole address that `pdfquarry inspect` printed.', 404));
  return app;
}

/** `site` is the directory of the built inspector. The address gives `pdf` as it was given, for the copied commands. */
export async function serveInspector(site: string, pdf: string | undefined, port: number): Promise<InspectorServer> {
  const root = `/${randomUUID()}`;
  const server = createServer(getRequestListener(createApp(root, site, pdf).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, LOOPBACK), 'listening').catch((cause) => {
    throw new PdfError('IO_ERROR', `cannot listen on port ${port}: ${getErrorMessage(cause)}`, { cause });
  });
  const query = pdf ? `?${new URLSearchParams({ file: pdf })}` : '';
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${root}/${query}` };
}
