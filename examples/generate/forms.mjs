// Writes the example forms. It needs Chromium and qpdf on the PATH. The people and figures are synthetic.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { printToPdf } from './print.mjs';

const style = `<!doctype html><meta charset="utf-8"><style>
@page { size: A4; margin: 20mm } body { font: 10pt 'Liberation Sans' } h1 { font-size: 17pt } h2 { font-size: 12pt; margin-top: 20pt }
table { border-collapse: collapse; width: 100% } td, th { border: 1px solid; padding: 3pt 5pt; text-align: left; vertical-align: top }
small { display: block; font-size: 7pt } th { font-size: 8pt } .right { text-align: right } p { margin: 11pt 0 }
.blank { display: inline-block; border-bottom: 1px solid; width: 140pt; padding-left: 5pt; margin-right: 14pt; font: 11pt 'Liberation Serif' }
.box { display: inline-block; width: 10pt; height: 10pt; border: 1px solid; margin: 0 3pt -1pt 12pt; font: 10pt/10pt 'Liberation Sans'; text-align: center; vertical-align: middle }
.data { font: 11pt 'Liberation Mono' } .cells { width: auto } .cells td { width: 9pt; text-align: center }
</style>`;
const blank = (label, value) => `${label} <span class="blank">${value}</span>`;
const box = (label, checked) => `<span class="box">${checked ? 'X' : ''}</span> ${label}`;
const captioned = (label, value) => `<td><small>${label}</small><span class="data">${value}</span></td>`;
const cells = (text) =>
  `<table class="cells data"><tr>${[...text].map((digit) => `<td>${digit}</td>`).join('')}</tr></table>`;
const payment = ([code, month, due, paid]) =>
  `<tr class="data"><td>${code}</td><td>${month}</td><td class="right">${due}</td><td class="right">${paid}</td></tr>`;

const inspection = `${style}<title>Hydrant inspection</title><h1>Hydrant inspection</h1>
<p>${blank('Report number:', 'HY-2026-0412')} ${blank('District:', 'Old Town')}</p>
<p>${blank('Inspected on:', '14 March 2026')} ${blank('Static pressure', '4.2 bar')}</p>
<p>${blank('Defects found:', 'Cap chain missing')} ${blank('Follow-up date:', '')}</p>
<p>Result: ${box('Pass', true)} ${box('Fail')} ${box('Not tested')}</p>
<h2>Work done</h2>
<p>${box('Flushed', true)}</p><p>${box('Greased', true)}</p><p>${box('Repainted')}</p>`;

const payments = [
  ['1001', '01/2026', '499.81', '499.81'],
  ['1712', '02/2026', '32.46', ''],
  ['3812', '03/2026', '236.38', '200.00'],
];
const levy = `${style}<title>Water levy return</title><h1>Water levy return</h1>
<table><tr>${captioned('Business name', 'Example Bakery Ltd')}${captioned('Trade', 'Bakery')}</tr>
<tr>${captioned('Street and number', '12 Mill Lane')}${captioned('Town', 'Harbour')}</tr></table>
<p style="margin-bottom: 2pt"><small>Account number</small></p>${cells('0123456789')}
<h2>Payments</h2>
<table><tr><th>Levy code</th><th>Month</th><th class="right">Amount due</th><th class="right">Amount paid</th></tr>
${payments.map(payment).join('')}</table>`;

const label = (text, x, y, size = 10) => `BT /Helv ${size} Tf ${x} ${y} Td (${text}) Tj ET`;
const widget = (name, rect, entries) =>
  `<< /Subtype /Widget /F 4 /T (${name}) /Rect [${rect}] /MK << /BC [0] >> ${entries} >>`;
const stream = (data, entries = '') => `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
const font = '/Font << /Helv << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >>';
const meterReading = [
  `<< /Type /Catalog /Pages 2 0 R /Names << /EmbeddedFiles << /Names [(readings.csv) << /F (readings.csv) /EF << /F 9 0 R >> >>] >> >>
  /AcroForm << /Fields [5 0 R 6 0 R 7 0 R] /NeedAppearances true /DA (/Helv 11 Tf 0 g) /DR << ${font} >> >> >>`,
  '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
  `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 420 240] /Resources << ${font} >> /Contents 4 0 R /Annots [5 0 R 6 0 R 7 0 R 8 0 R] >>`,
  stream(
    [
      label('Meter reading', 40, 195, 17),
      label('Customer:', 40, 160),
      label('Reading:', 40, 130),
      label('Send bills by email', 58, 100),
      label('Return this form within ten days.', 40, 60),
    ].join('\n'),
  ),
  widget('customer', '100 155 300 173', '/FT /Tx /V (Example Bakery Ltd)'),
  widget('reading', '100 125 200 143', '/FT /Tx /Ff 2 /V (004182)'),
  widget('paperless', '40 97 52 109', '/FT /Btn /V /Yes /AS /Yes'),
  '<< /Subtype /Highlight /Rect [114 56 186 70] /QuadPoints [114 70 186 70 114 56 186 56] /C [1 1 0] /Contents (Due 24 March) >>',
  stream('month,reading\n2026-02,004051\n2026-03,004182\n', '/Type /EmbeddedFile /Subtype /text#2Fcsv'),
];

const target = (name) => fileURLToPath(new URL(`../${name}.pdf`, import.meta.url));
printToPdf(inspection, target('inspection-form'));
printToPdf(levy, target('levy-form'));

const directory = mkdtempSync(join(tmpdir(), 'forms-'));
try {
  // qpdf adds the cross-reference table and the fields' appearances.
  const draft = join(directory, 'draft.pdf');
  const objects = meterReading.map((body, i) => `${i + 1} 0 obj\n${body}\nendobj\n`);
  writeFileSync(draft, `%PDF-1.7\n${objects.join('')}trailer << /Root 1 0 R /Size ${objects.length + 1} >>\n`);
  execFileSync('qpdf', [
    '--no-warn',
    '--warning-exit-0',
    '--generate-appearances',
    '--deterministic-id',
    draft,
    target('meter-form'),
  ]);
} finally {
  rmSync(directory, { recursive: true });
}
