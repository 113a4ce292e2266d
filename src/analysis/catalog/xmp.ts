// The few simple properties of an XMP packet that metadata needs. Metadata is synchronous and is read on every
// start, so it cannot wait for the XML parser to load.
import { isDamage } from '../../engines/reader/syntax/bytes.ts';
import type { PdfStream } from '../../engines/reader/syntax/objects.ts';
import { decodeXml } from './xml-encoding.ts';

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const MAX_CODE_POINT = 0x10ffff;

const unescaped = (xml: string): string =>
  xml.replace(
    /&(lt|gt|amp|quot|apos|#\d+|#x[\da-fA-F]+);/g,
    (_, name: string) => ENTITIES[name] ?? String.fromCodePoint(Math.min(Number(`0${name.slice(1)}`), MAX_CODE_POINT)),
  );

/** A look-up by a name such as `dc:title`. A list of authors is joined; of a title's translations, the first is given. */
export function readXmpProperties(stream: PdfStream | null): (name: string) => string | null {
  let xml = '';
  try {
    if (stream) xml = decodeXml(stream.decoded());
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  return (name) => {
    const start = xml.indexOf(`<${name}`);
    const content =
      start < 0
        ? new RegExp(`\\s${name}=(?:"([^"<]*)|'([^'<]*))`).exec(xml)?.slice(1).join('')
        : xml.slice(start, Math.max(start, xml.indexOf(`</${name}`, start)));
    const items = (content ?? '')
      .split(/<[^<>]*>/)
      .map((item) => item.trim())
      .filter(Boolean);
    return unescaped(name === 'dc:creator' ? items.join(', ') : (items[0] ?? '')) || null;
  };
}
