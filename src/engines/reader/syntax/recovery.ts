import { PdfError } from '../../../model/errors.ts';
import type { FileScanner, IndirectObject } from './file-scanner.ts';
import { PdfDict, PdfStream } from './objects.ts';
import { latin1 } from './strings.ts';
import { Xref } from './xref.ts';

const CHUNK_BYTES = 64 * 1024;
const MAX_LANDMARK_LENGTH = 64;
const LANDMARK = /(?<!\d)\d{1,10}[\0\s]{1,8}\d{1,5}[\0\s]{0,8}obj|trailer/g;

/** What a walk over a file finds, when its cross-reference table cannot be trusted. */
export interface Survey {
  /** Lists the objects that are not in object streams. */
  xref: Xref;
  /** The numbers of the object streams, in file order. */
  objectStreams: number[];
}

/** Finds every `n g obj` and trailer. A later object replaces an earlier one, as in an incremental save. */
export function survey(scanner: FileScanner): Survey {
  const found: Survey = { xref: new Xref(), objectStreams: [] };
  const { source } = scanner;
  // Objects that never close would each be parsed to the end of the file.
  let allowance = 4 * source.length;
  let next = 0;
  while (next < source.length && allowance > 0) {
    scanner.budget.check();
    const start = next;
    const text = latin1(source.read(start, CHUNK_BYTES + MAX_LANDMARK_LENGTH));
    const landmarks = new RegExp(LANDMARK);
    for (let match = landmarks.exec(text); match && match.index < CHUNK_BYTES; match = landmarks.exec(text)) {
      const offset = start + match.index;
      const { parsedTo, dataEnd } = visit(scanner, offset, match[0] === 'trailer', found);
      allowance -= parsedTo - offset;
      if (allowance <= 0) break;
      next = Math.max(offset + match[0].length, dataEnd);
      landmarks.lastIndex = next - start;
    }
    next = Math.max(next, start + CHUNK_BYTES);
    // A chunk must not start inside a number that belongs to the one before.
    while (next < source.length && isDigits(source.read(next - 1, 2))) next++;
  }
  found.xref.trailers.reverse();
  return found;
}

const isDigits = (bytes: Uint8Array): boolean => bytes.every((byte) => byte >= 0x30 && byte <= 0x39);

function visit(
  scanner: FileScanner,
  offset: number,
  isTrailer: boolean,
  found: Survey,
): { parsedTo: number; dataEnd: number } {
  try {
    const object = isTrailer ? readTrailerAt(scanner, offset) : scanner.objectAt(offset);
    if (object === null) return { parsedTo: offset, dataEnd: 0 };
    const { objectNumber, value, end } = object;
    if (!isTrailer) found.xref.set(objectNumber, offset);
    else if (value instanceof PdfDict) found.xref.trailers.push(value);
    if (!(value instanceof PdfStream)) return { parsedTo: end, dataEnd: 0 };
    if (value.dict.raw('Type') === 'XRef') found.xref.trailers.push(value.dict);
    if (value.dict.raw('Type') === 'ObjStm') found.objectStreams.push(objectNumber);
    // Stream data is passed over, since an attached PDF has objects of its own.
    const start = value.location as number;
    const declared = value.dict.raw('Length');
    return {
      parsedTo: end,
      dataEnd: start + scanner.streamLength(start, typeof declared === 'number' ? declared : null),
    };
  } catch (error) {
    if (error instanceof PdfError && error.code === 'LIMIT_EXCEEDED') return { parsedTo: offset, dataEnd: 0 };
    throw error;
  }
}

const readTrailerAt = (scanner: FileScanner, offset: number): IndirectObject =>
  scanner.parseAt(offset, (lexer, base) => {
    lexer.acceptKeyword('trailer');
    return { objectNumber: 0, value: lexer.read() ?? null, end: base + lexer.position };
  });
