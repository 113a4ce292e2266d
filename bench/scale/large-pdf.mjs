// Writes PDFs of any size, a page at a time.
import { randomBytes } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';
import { deflateSync } from 'node:zlib';

const LINES_PER_PAGE = 45;

export const getLine = (page, line) =>
  `Line ${line} of page ${page} records the pressure measured at the northern pumping station.`;

/** With `scanSide`, each page is a grey image of so many pixels a side, under invisible text as OCR leaves it. */
export function writeLargePdf(path, { pages, scanSide = 0 }) {
  const file = openSync(path, 'w');
  const offsets = [];
  let length = writeSync(file, '%PDF-1.4\n');
  const add = (entries, stream) => {
    const head = `${offsets.push(length)} 0 obj\n<< ${entries}`;
    const parts = stream ? [`${head} /Length ${stream.length} >>\nstream\n`, stream, '\nendstream'] : [`${head} >>`];
    for (const part of [...parts, '\nendobj\n']) length += writeSync(file, part);
    return `${offsets.length} 0 R`;
  };
  const font = add('/Type /Font /Subtype /Type1 /BaseFont /Helvetica');
  const scan = randomBytes(scanSide ** 2);
  const scanEntries = `/Subtype /Image /Width ${scanSide} /Height ${scanSide} /ColorSpace /DeviceGray /BitsPerComponent 8`;
  const tree = `${2 + pages * (scanSide ? 3 : 2)} 0 R`;
  const kids = [];
  for (let page = 1; page <= pages; page++) {
    const images = scanSide ? `/XObject << /Scan ${add(scanEntries, scan)} >>` : '';
    const lines = Array.from({ length: LINES_PER_PAGE }, (_, line) => `(${getLine(page, line + 1)}) '`).join('\n');
    const under = scanSide ? 'q 612 0 0 792 0 0 cm /Scan Do Q 3 Tr' : '';
    const content = add('/Filter /FlateDecode', deflateSync(`${under} BT /F 11 Tf 14 TL 72 730 Td ${lines} ET`));
    const resources = `/Resources << /Font << /F ${font} >> ${images} >>`;
    kids.push(add(`/Type /Page /Parent ${tree} /MediaBox [0 0 612 792] /Contents ${content} ${resources}`));
  }
  add(`/Type /Pages /Count ${pages} /Kids [${kids.join(' ')}]`);
  const root = add(`/Type /Catalog /Pages ${tree}`);
  const size = offsets.length + 1;
  const rows = offsets.map((offset) => `${String(offset).padStart(10, '0')} 00000 n \n`).join('');
  const trailer = `trailer\n<< /Size ${size} /Root ${root} >>\nstartxref\n${length}\n%%EOF\n`;
  writeSync(file, `xref\n0 ${size}\n0000000000 65535 f \n${rows}${trailer}`);
  closeSync(file);
  return { lastLine: getLine(pages, LINES_PER_PAGE), megabytes: length / 2 ** 20 };
}
