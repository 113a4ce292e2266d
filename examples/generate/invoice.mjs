// Writes the example invoice. It needs Chromium on the PATH. The companies and amounts are synthetic.
import { fileURLToPath } from 'node:url';
import { printToPdf } from './print.mjs';

const html = `<!doctype html><meta charset="utf-8"><title>Invoice INV-204</title><style>
@page { size: A4; margin: 20mm } body { font: 10pt 'Liberation Sans' } h1 { font-size: 17pt; margin-top: 30pt }
table { border-collapse: collapse; width: 100%; margin-top: 20pt } td, th { padding: 4pt; text-align: right }
th { border-bottom: 1px solid } td:first-child, th:first-child { text-align: left }
</style>
<p><b>Norvik Supplies Ltd</b><br>4 Mill Lane, Leeds</p>
<p><b>Bill to</b><br>Altamar Studio<br>12 Quay Street, Hull</p>
<h1>Invoice INV-204</h1>
<p>Invoice date: 14 March 2025<br>Due date: 13 April 2025</p>
<table><tr><th>Description<th>Quantity<th>Unit price<th>Amount
<tr><td>Copy paper, A4<td>25<td>4.02<td>100.50
<tr><td>Office chair<td>4<td>275.00<td>1,100.00
<tr><td><td><td>Subtotal<td>1,200.50
<tr><td><td><td>VAT 20%<td>240.10
<tr><td><td><td><b>Total</b><td><b>£1,440.60</b></table>`;

await printToPdf(html, fileURLToPath(new URL('../invoice.pdf', import.meta.url)));
