// Prints examples/report.pdf. It needs Chromium on the PATH. The company and its figures are synthetic.
import { fileURLToPath } from 'node:url';
import { encode } from 'fast-png';
import { printToPdf } from './print.mjs';

const row = (cells, tag = 'td') => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const amount = (value) => value.toLocaleString('en-US', { minimumFractionDigits: 2 });

const WORKS = ['Pump overhaul', 'Valve replacement', 'Meter reading', 'Pipe relining', 'Filter media', 'Leak survey'];
const DISTRICTS = ['North', 'Harbour', 'Old Town', 'Uplands', 'South'];
const ledger = Array.from({ length: 40 }, (_, i) => {
  const date = new Date(Date.UTC(2026, 0, 5 + i * 9)).toISOString().slice(0, 10);
  return row([
    date,
    WORKS[i % 6],
    DISTRICTS[i % 5],
    4 + ((i * 7) % 37),
    amount(850 + ((i * 7919) % 9000) + (i % 4) / 4),
  ]);
});

function chartPng() {
  const [width, height] = [480, 120];
  const data = new Uint8Array(width * height * 3);
  for (let i = 0; i < width * height; i++) {
    const level = 55 - 28 * Math.sin(((i % width) / width) * 2 * Math.PI);
    data.set(Math.floor(i / width) > level ? [58, 124, 186] : [232, 241, 250], i * 3);
  }
  return Buffer.from(encode({ width, height, data, channels: 3 })).toString('base64');
}

const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Example Water: annual report 2026</title>
<style>
@page { size: A4; margin: 22mm 20mm; font: 8pt 'Liberation Sans'; color: #666;
  @top-right { content: 'Example Water, annual report' } @bottom-center { content: counter(page) } }
body { font: 10.5pt/1.4 'Liberation Serif' } h1, h2, h3, table, .caption { font-family: 'Liberation Sans' }
h1, h2, h3 { color: #1d4e7e; break-after: avoid } h1 { font-size: 24pt } h2 { font-size: 15pt } h3 { font-size: 12pt }
.columns { columns: 2; column-gap: 8mm; text-align: justify } .columns p { margin: 0 0 0.7em }
table { width: 100%; border-collapse: collapse; font-size: 9.5pt } td, th { padding: 3.5pt 6pt; text-align: right }
.supply :first-child, .ledger tr > :nth-child(-n + 3) { text-align: left }
.supply { border-block: 1pt solid } .supply th { border-bottom: 0.5pt solid }
.ledger td, .ledger th { border: 0.5pt solid #889 } .ledger th { background: #e3ecf6 }
.caption { font-size: 9pt; margin: 10pt 0 5pt } img { width: 100% }
</style>
<h1>Annual report 2026</h1>
<h2>1 The year in brief</h2>
<div class="columns">
<p>Example Water supplied <b>41.3 million m<sup>3</sup></b> of drinking water in 2026, a little more than the year
before. A wet spring filled the reservoirs early, and no district needed restrictions during the long, dry summer.</p>
<p>Leakage fell for the fourth year running. Most of the gain came from the Harbour district, where the oldest cast-iron
mains were relined and pressure is now lowered at night.</p>
<p>Revenue rose in line with the tariff. Energy was again the <i>largest single cost</i>, though the new pumps at the
North works use a fifth less of it than those they replaced.</p>
<p>Water quality met the standard in every sample. The full results, month by month and for each district, are published
at <a href="https://example.com/quality">example.com/quality</a>.</p>
</div>
<h3>1.1 Priorities for next year</h3>
<ul><li>Reline a further 12 km of mains.</li><li>Fit meters that report by radio in Old Town.</li>
<li>Finish the second filter hall before the summer.</li></ul>
<h2>2 Supply and revenue</h2>
<p class="caption"><b>Table 1.</b> Supply, leakage and revenue by district</p>
<table class="supply"><thead>${row(['District', 'Households', 'Leakage', 'Change', 'Revenue'], 'th')}</thead>
${row(['North', '48,210', '11.2%', '-0.8', '9,412,300.00'])}${row(['Harbour', '36,905', '14.6%', '-5.2', '7,280,115.50'])}
${row(['Old Town', '21,440', '17.9%', '0.3', '4,106,870.25'])}${row(['Uplands', '9,875', '9.4%', '-1.1', '2,015,440.00'])}
${row(['Total', '116,430', '13.4%', '-2.0', '22,814,725.75'])}</table>
<p style="margin: 18pt 0 0"><img alt="Reservoir level over the year" src="data:image/png;base64,${chartPng()}"></p>
<p class="caption" style="margin-top: 3pt"><b>Figure 1.</b> Reservoir level from January to December</p>
<h2 style="break-before: page">3 Maintenance</h2>
<p>The ledger lists every planned job of the year, with the hours worked and the cost.</p>
<p class="caption"><b>Table 2.</b> Maintenance ledger</p>
<table class="ledger"><thead>${row(['Date', 'Work', 'District', 'Hours', 'Cost'], 'th')}</thead>${ledger.join('')}</table>
<h2>4 Outlook</h2>
<p>Demand is expected to grow by about one per cent a year, which the present sources can meet for a decade.</p>`;

printToPdf(html, fileURLToPath(new URL('../report.pdf', import.meta.url)), ['--generate-pdf-document-outline']);
