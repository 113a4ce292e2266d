// CPU time of page.render() to raw pixels, against the same calls made straight to @embedpdf/pdfium.
//   node bench/pdfium/render.mjs FOLDER [PAGES_PER_FILE=6]
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { init } from '@embedpdf/pdfium';
import { open } from '../../dist/index.js';
import { pdfsIn } from './files.mjs';

const TARGET = 1.1;
const SCALE = 2;
const ROUNDS = 4;
const ANNOTATIONS_IN_RGBA = 0x11;
const [directory, pagesPerFile = 6] = process.argv.slice(2);
const bare = await init({
  wasmBinary: readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm')),
});
bare.PDFiumExt_Init();

function renderBare(document, number) {
  const page = bare.FPDF_LoadPage(document, number - 1);
  const [width, height] = [bare.FPDF_GetPageWidthF(page), bare.FPDF_GetPageHeightF(page)].map((side) =>
    Math.round(side * SCALE),
  );
  const bitmap = bare.FPDFBitmap_Create(width, height, 1);
  bare.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  bare.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, ANNOTATIONS_IN_RGBA);
  const buffer = bare.FPDFBitmap_GetBuffer(bitmap);
  const data = bare.pdfium.HEAPU8.slice(buffer, buffer + width * height * 4);
  bare.FPDFBitmap_Destroy(bitmap);
  bare.FPDF_ClosePage(page);
  return data;
}

async function milliseconds(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const total = { ours: 0, bare: 0 };
for (const path of pdfsIn(directory)) {
  const bytes = readFileSync(path);
  const pointer = bare.pdfium.wasmExports.malloc(bytes.length);
  bare.pdfium.HEAPU8.set(bytes, pointer);
  const document = bare.FPDF_LoadMemDocument(pointer, bytes.length, '');
  const pdf = await open(bytes);
  const file = { ours: 0, bare: 0 };
  for (let i = 0; i < Math.min(pagesPerFile, pdf.pageCount); i++) {
    const page = await pdf.page(1 + Math.floor((i * pdf.pageCount) / Math.min(pagesPerFile, pdf.pageCount)));
    const best = { ours: Infinity, bare: Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      best.ours = Math.min(best.ours, await milliseconds(() => page.render({ scale: SCALE, format: 'rgba' })));
      best.bare = Math.min(best.bare, await milliseconds(() => renderBare(document, page.number)));
    }
    for (const sum of [file, total]) for (const side in best) sum[side] += best[side];
  }
  await pdf.close();
  bare.FPDF_CloseDocument(document);
  bare.pdfium.wasmExports.free(pointer);
  console.log(`${(file.ours / file.bare).toFixed(2)}x  ${file.ours.toFixed(0)} ms  ${path}`);
}
console.log(`${(total.ours / total.bare).toFixed(3)}x the bare calls; the target is at most ${TARGET}`);
process.exitCode = total.ours / total.bare <= TARGET ? 0 : 1;
