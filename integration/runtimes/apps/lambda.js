import { extract, setPdfiumWasm, toMarkdown } from 'pdfquarry';
import wasm from 'pdfquarry/pdfium.wasm';

setPdfiumWasm(wasm);

export const handler = async ({ path, password }) => toMarkdown(await extract(path, { password }));
