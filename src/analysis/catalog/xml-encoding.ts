import { createDamageError } from '../../engines/reader/syntax/bytes.ts';

/** An XML declaration with a version, an encoding and `standalone` is shorter than this. */
const MAX_DECLARATION_BYTES = 128;
const DECLARED_ENCODING = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)/;

/** The encoding that a byte order mark, the first character or the declaration gives (XML 1.0, appendix F). */
export function detectXmlEncoding(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, MAX_DECLARATION_BYTES));
  if (/^(?:\xfe\xff|\0[<\s])/.test(start)) return 'utf-16be';
  if (/^(?:\xff\xfe|[<\s]\0)/.test(start)) return 'utf-16le';
  if (start.startsWith('\xef\xbb\xbf')) return 'utf-8';
  // A declaration that reads as ASCII is not in UTF-16, whatever it says.
  return DECLARED_ENCODING.exec(start)?.[1].replace(/^utf-?16.*/i, 'utf-8');
}

/** Throws DAMAGED if `encoding` is not one that the Encoding Standard defines. */
export function decodeXml(bytes: Uint8Array, encoding = detectXmlEncoding(bytes)): string {
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    throw createDamageError(`the XML cannot be decoded as ${encoding}`);
  }
}
