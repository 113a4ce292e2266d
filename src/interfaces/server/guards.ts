import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { RequestError } from './errors.ts';

/** Any web page can make its visitor's browser post to loopback, and the browser then says so in these headers. */
export const rejectWebPages: MiddlewareHandler = (context, next) => {
  const site = context.req.header('sec-fetch-site') ?? 'none';
  if (context.req.header('origin') === undefined && site === 'none') return next();
  throw new RequestError('FORBIDDEN', 'requests from web pages are refused');
};

/** DNS rebinding needs a name that the attacker controls, so addresses and localhost are safe. */
export const rejectOtherHosts: MiddlewareHandler = (context, next) => {
  const name = new URL(context.req.url).hostname.replace(/^\[|\]$/g, '');
  if (name === 'localhost' || isIP(name)) return next();
  throw new RequestError('FORBIDDEN', 'without a token, this server answers to localhost and its address only');
};

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return (context, next) => {
    const [, given = ''] = /^Bearer +(.+)$/i.exec(context.req.header('authorization') ?? '') ?? [];
    if (timingSafeEqual(digest(given), expected)) return next();
    context.header('WWW-Authenticate', 'Bearer');
    throw new RequestError('UNAUTHORIZED', 'send the token as "Authorization: Bearer TOKEN"');
  };
}
