// Writes the example with a formula. It needs Chromium on the PATH, and the font Noto Sans Math.
import { fileURLToPath } from 'node:url';
import { printToPdf } from './print.mjs';

const html = `<!doctype html><meta charset="utf-8"><title>A geometric series</title><style>
@page { size: A4; margin: 25mm } body { font: 11pt 'Liberation Sans' } math { font-family: 'Noto Sans Math' }
</style>
<p>If <math><mi>a</mi><mo>&lt;</mo><mfrac><mn>1</mn><mn>2</mn></mfrac></math>, then each term of the positive series
is less than half of the term before it, and so the sum of the series is less than twice its first term.</p>`;

await printToPdf(html, fileURLToPath(new URL('../paper.pdf', import.meta.url)));
