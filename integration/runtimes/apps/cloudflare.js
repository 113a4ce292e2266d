import { setPdfiumWasm } from 'pdfquarry';
import wasm from 'pdfquarry/pdfium.wasm';
import { respond } from './respond.js';

setPdfiumWasm(wasm);

export default { fetch: respond };
