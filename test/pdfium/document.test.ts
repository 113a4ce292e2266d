import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterEach, expect, test, vi } from 'vitest';
import { PdfiumDocument } from '../../src/engines/pdfium/index.ts';
import { listPasswordCandidates } from '../../src/engines/pdfium/passwords.ts';
import { open, setPdfiumWasm } from '../../src/index.ts';
import { createMemorySource } from '../../src/model/byte-source.ts';
import { Budget } from '../../src/model/limits.ts';
import { onePage, TestPdf } from '../support/pdf.ts';
import { encryptedPdf } from './encrypted.ts';

const wasm = readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
const hello = onePage((page) => page.text('Hello', 72, 100));
const load = (bytes, password?, limits?) =>
  PdfiumDocument.open(createMemorySource(bytes), password, new Budget(limits));
const firstText = async (bytes, options?) => (await (await open(bytes, options)).page(1)).text();

afterEach(() => vi.restoreAllMocks());

test('a password is required, checked, and tried in Latin-1', async () => {
  const locked = encryptedPdf('pässwört', 'Secret');
  await expect(load(locked)).rejects.toMatchObject({ code: 'PASSWORD_REQUIRED' });
  await expect(load(locked, 'other')).rejects.toMatchObject({ code: 'PASSWORD_WRONG' });
  expect(await firstText((await load(locked, 'pässwört')).cleanCopy())).toBe('Secret');
  expect(await firstText(locked, { password: 'pässwört'.normalize('NFD') })).toBe('Secret');
});

test('a file that needs no password opens with any', async () => {
  expect(await firstText(encryptedPdf('', 'Open'), { password: 'meant for another file' })).toBe('Open');
});

test('a password is also tried after SASLprep', () => {
  const tried = listPasswordCandidates('S\u00aaSL\u00adprep\u2003x').map((bytes) => Buffer.from(bytes).toString());
  expect(tried).toContain('SaSLprep x');
});

test('what is no PDF is DAMAGED, and a closed document is CLOSED', async () => {
  await expect(load(Buffer.from('%PDF-1.4 and nothing else'))).rejects.toMatchObject({ code: 'DAMAGED' });
  const document = await load(hello);
  document.close();
  expect(() => document.cleanCopy()).toThrow(expect.objectContaining({ code: 'CLOSED' }));
});

test('a large file is read by range', async () => {
  const bytes = onePage((page, pdf) => [page.text('Hello', 72, 100), pdf.stream(new Uint8Array(4_000_000))]);
  const source = createMemorySource(bytes);
  const read = vi.spyOn(source, 'read');
  (await PdfiumDocument.open(source, undefined, new Budget())).collectUnembeddedText(1);
  expect(read.mock.calls.reduce((sum, [, length]) => sum + length, 0)).toBeLessThan(100_000);
});

function withEndlessFirstPage() {
  const pdf = new TestPdf();
  let form = pdf.stream('0 0 1 1 re f', '/Subtype /Form /BBox [0 0 9 9]');
  for (let depth = 0; depth < 10; depth++) {
    form = pdf.stream('/X Do '.repeat(10), `/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X ${form} >> >>`);
  }
  pdf.page().resource('XObject', 'X', form).raw('/X Do');
  pdf.page().text('Second', 72, 100);
  return pdf.bytes();
}

test('a page that outgrows the heap is refused, and the next page is read', async () => {
  const pdf = await open(withEndlessFirstPage(), { engine: 'pdfium', limits: { streamBytes: 1000 } });
  await expect(pdf.page(1)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect((await pdf.page(2)).text()).toBe('Second');
});

test('a timeout stops PDFium in the middle of parsing', async () => {
  const document = await load(withEndlessFirstPage(), undefined, { timeMs: 150, streamBytes: 2 ** 31 });
  expect(() => document.collectUnembeddedText(1)).toThrow(expect.objectContaining({ code: 'TIMEOUT' }));
});

test('after a trap the document opens again', async () => {
  const document = await load(hello);
  const crash = ({ wasm }) => wasm.api.FPDFPage_CountObjects(0x7ffffff0);
  expect(() => document.cleanCopy(crash)).toThrow(expect.objectContaining({ code: 'DAMAGED' }));
  expect(await firstText(document.cleanCopy())).toBe('Hello');
});

test('the WASM can be supplied, even where nothing may be compiled', async () => {
  try {
    setPdfiumWasm(new Uint8Array(8));
    expect(await firstText(hello)).toBe('Hello');
    await expect(load(hello)).rejects.toMatchObject({ code: 'IO_ERROR' });
    const module = new WebAssembly.Module(wasm);
    setPdfiumWasm(async () => module);
    const { prototype } = WebAssembly.Module;
    const forbidden = vi.spyOn(WebAssembly, 'Module').mockImplementation(function refuse() {
      throw new WebAssembly.CompileError('disallowed by embedder');
    });
    Object.defineProperty(forbidden, Symbol.hasInstance, {
      value: (value) => Object.getPrototypeOf(value) === prototype,
    });
    const page = await (await open(encryptedPdf('', 'Edge'))).page(1);
    expect(page.text()).toBe('Edge');
    expect((await page.render({ format: 'grey' })).data).toContain(0);
    expect(forbidden).toHaveBeenCalled();
  } finally {
    setPdfiumWasm(undefined);
  }
});
