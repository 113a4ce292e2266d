// Other ways of storing a PDF that TestPdf has written.
import { deflateSync } from 'node:zlib';

export const toBinary = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
export const fromBinary = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, 'latin1'));

/** The bodies of objects 1, 2, 3 and so on, one character a byte. */
export const getBodies = (pdf: Uint8Array): string[] =>
  Array.from(toBinary(pdf).matchAll(/^\d+ 0 obj\n(.*?)\nendobj$/gms), ([, body]) => body);

export const streamBody = (entries: string, data: string): string =>
  `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;

/** A file with one object stream and a cross-reference stream; a hybrid one has a table for the loose objects too. */
export function withObjectStream(bodies: string[], { hybrid = false } = {}): Uint8Array {
  const [container, xref] = [bodies.length + 1, bodies.length + 2];
  const rows = [[0, 0, 0]];
  let [file, index, packed, count] = ['%PDF-1.7\n', '', '', 0];
  const write = (body: string) => {
    rows.push([1, file.length, 0]);
    file += `${rows.length - 1} 0 obj\n${body}\nendobj\n`;
  };
  for (const body of bodies) {
    if (body.endsWith('endstream')) write(body);
    else {
      index += `${rows.length} ${packed.length} `;
      packed += `${body}\n`;
      rows.push([2, container, count++]);
    }
  }
  write(streamBody(`/Type /ObjStm /N ${count} /First ${index.length}`, index + packed));

  const start = file.length;
  const plain = [...rows, [1, start, 0]].map(([kind, position, last]) => [
    kind,
    position >> 16,
    position >> 8,
    position,
    last,
  ]);
  const predicted = plain.flatMap((row, i) => [2, ...row.map((byte, j) => byte - (plain[i - 1]?.[j] ?? 0))]);
  const trailer = `/Size ${xref + 1} /Root 1 0 R`;
  const filter = '/Filter /FlateDecode /DecodeParms << /Predictor 12 /Columns 5 >>';
  write(streamBody(`/Type /XRef /W [1 3 1] ${trailer} ${filter}`, toBinary(deflateSync(Uint8Array.from(predicted)))));
  if (!hybrid) return fromBinary(`${file}startxref\n${start}\n%%EOF\n`);
  const table = rows.map(([kind, position]) => (kind === 1 ? tableRow(position) : '0000000000 00000 f \n')).join('');
  return fromBinary(
    `${file}xref\n0 ${rows.length}\n${table}trailer\n<< ${trailer} /XRefStm ${start} >>\nstartxref\n${file.length}\n%%EOF\n`,
  );
}

const tableRow = (offset: number) => `${String(offset).padStart(10, '0')} 00000 n \n`;

/** The file saved again incrementally, with new bodies for some object numbers. */
export function withUpdate(pdf: Uint8Array, changes: Record<number, string>): Uint8Array {
  let file = toBinary(pdf);
  const previous = file
    .match(/startxref\s+\d+/g)
    .at(-1)
    .slice(10);
  const size = file.match(/\/Size \d+/g).at(-1);
  let table = '';
  for (const [number, body] of Object.entries(changes)) {
    table += `${number} 1\n${tableRow(file.length)}`;
    file += `${number} 0 obj\n${body}\nendobj\n`;
  }
  return fromBinary(
    `${file}xref\n${table}trailer\n<< ${size} /Root 1 0 R /Prev ${previous} >>\nstartxref\n${file.length}\n%%EOF\n`,
  );
}
