const ESCAPE = '\x1b';
/** PDFDocEncoding where it differs from Latin-1: codes 0x18 to 0x1f, and 0x80 to 0xa0. */
const ACCENTS = '˘ˇˆ˙˝˛˚˜';
const PUNCTUATION = '•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€';
const MAX_ARGUMENTS = 8192;

/** One character a byte. TextDecoder cannot do this: its "latin1" is Windows-1252. */
export function latin1(bytes: Uint8Array, length = bytes.length): string {
  let text = '';
  for (let start = 0; start < length; start += MAX_ARGUMENTS) {
    const codes = new Array<number>(Math.min(MAX_ARGUMENTS, length - start));
    for (let i = 0; i < codes.length; i++) codes[i] = bytes[start + i];
    text += String.fromCharCode.apply(null, codes);
  }
  return text;
}

/** The reverse of `latin1`. */
export function getBytes(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** The character for a code of PDFDocEncoding. */
export function decodePdfDocCharacter(code: number): string {
  if (code >= 0x18 && code <= 0x1f) return ACCENTS[code - 0x18];
  return code >= 0x80 && code <= 0xa0 ? PUNCTUATION[code - 0x80] : String.fromCharCode(code);
}

export function decodeTextString(binary: string): string {
  if (!/[^ -~]/.test(binary)) return binary;
  const text = decodeUnicode(binary) ?? binary.replace(/[^ -~]/g, (byte) => decodePdfDocCharacter(byte.charCodeAt(0)));
  // Writers in C often leave the terminator in.
  let end = text.length;
  while (text.charCodeAt(end - 1) === 0) end--;
  return text.slice(0, end);
}

/** By byte order mark. Making a decoder takes far longer than using one. */
const ENCODINGS = new Map([
  ['\xfe\xff', 'utf-16be'],
  ['\xff\xfe', 'utf-16le'],
  ['\xef\xbb', 'utf-8'],
]);
const decoders = new Map<string, TextDecoder>();

function decodeUnicode(binary: string): string | null {
  const encoding = ENCODINGS.get(binary.slice(0, 2));
  if (encoding === undefined) return null;
  const decoder = decoders.get(encoding) ?? new TextDecoder(encoding);
  decoders.set(encoding, decoder);
  return withoutLanguageCodes(decoder.decode(getBytes(binary)));
}

/** A language code sits between two escape characters. */
const withoutLanguageCodes = (text: string): string =>
  text.includes(ESCAPE)
    ? text
        .split(ESCAPE)
        .filter((_, i, parts) => i % 2 === 0 || i === parts.length - 1)
        .join('')
    : text;
