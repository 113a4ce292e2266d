// Writes very large and hostile PDFs, an object at a time.
import { closeSync, openSync, writeSync } from 'node:fs';
import { constants, deflateRawSync, deflateSync } from 'node:zlib';

const MB = 2 ** 20;
const FONT = '/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>';

const stream = (entries, data) => [`<< ${entries} /Length ${data.length} >>\nstream\n`, data, '\nendstream'];
const deflated = (entries, text) => stream(`${entries} /Filter /FlateDecode`, deflateSync(text));

/** `makePage(add, index)` adds a page's objects, and gives the entries of its dictionary. */
function writePdf(path, pageCount, makePage) {
  const file = openSync(path, 'w');
  const offsets = [0, 0];
  let position = 0;
  const write = (part) => {
    position += writeSync(file, part);
  };
  const add = (body, index = offsets.length) => {
    offsets[index] = position;
    for (const part of [`${index + 1} 0 obj\n`, body, '\nendobj\n'].flat()) write(part);
    return `${index + 1} 0 R`;
  };
  write('%PDF-1.7\n');
  const kids = Array.from({ length: pageCount }, (_, i) => add(`<< /Type /Page /Parent 2 0 R ${makePage(add, i)} >>`));
  add('<< /Type /Catalog /Pages 2 0 R >>', 0);
  add(`<< /Type /Pages /MediaBox [0 0 612 792] /Count ${pageCount} /Kids [${kids.join(' ')}] >>`, 1);
  const rows = offsets.map((offset) => `${String(offset).padStart(10, '0')} 00000 n \n`).join('');
  const trailer = `<< /Size ${offsets.length + 1} /Root 1 0 R >>`;
  write(
    `xref\n0 ${offsets.length + 1}\n0000000000 65535 f \n${rows}trailer\n${trailer}\nstartxref\n${position}\n%%EOF\n`,
  );
  closeSync(file);
}

const prose = (page, renderMode) =>
  `BT /F 10 Tf ${renderMode} Tr 14 TL 72 740 Td ${`(Every line on page ${page + 1} says the same, at about the length of a real one.) '\n`.repeat(48)} ET`;

export function manyPages(path) {
  writePdf(path, 10_000, (add, i) => `/Resources << ${FONT} >> /Contents ${add(deflated('', prose(i, 0)))}`);
}

export function scans(path) {
  const pixels = Buffer.alloc(MB, 200);
  writePdf(path, 1024, (add, i) => {
    const image = add(
      stream('/Subtype /Image /Width 1024 /Height 1024 /ColorSpace /DeviceGray /BitsPerComponent 8', pixels),
    );
    const content = add(deflated('', `q 612 0 0 792 0 0 cm /Scan Do Q ${prose(i, 3)}`));
    return `/Resources << ${FONT} /XObject << /Scan ${image} >> >> /Contents ${content}`;
  });
}

/** Content of `megabytes` times a megabyte of `unit`. Blocks that end on a full flush can be laid end to end. */
export const inflating = (unit, megabytes) => (path) => {
  const block = deflateRawSync(unit.repeat(MB / unit.length), { level: 9, finishFlush: constants.Z_FULL_FLUSH });
  const data = Buffer.concat([Buffer.of(0x78, 0x9c), ...new Array(megabytes).fill(block), deflateRawSync('')]);
  writePdf(path, 1, (add) => `/Resources << ${FONT} >> /Contents ${add(stream('/Filter /FlateDecode', data))}`);
};

/** Forty forms, each of which draws the next twice. The last runs `leaf`. */
export const nestedForms = (leaf) => (path) =>
  writePdf(path, 1, (add) => {
    const form = (content, resources) =>
      add(deflated(`/Subtype /Form /BBox [0 0 612 792] /Resources << ${resources} >>`, content));
    let inner = form(leaf, FONT);
    for (let level = 0; level < 40; level++) inner = form('/X Do /X Do', `/XObject << /X ${inner} >>`);
    return `/Resources << /XObject << /X ${inner} >> >> /Contents ${add(stream('', '/X Do'))}`;
  });
