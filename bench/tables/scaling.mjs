// How the processor time of `page.tables()` grows: each page beside one with a tenth of its content.
//   npm run build && node bench/tables/scaling.mjs
import { open } from '../../dist/index.js';

const SIDE = 6000;
const ROUNDS = 12;

function buildPdf(content) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Count 1 /Kids [3 0 R] >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${SIDE} ${SIDE}] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>`,
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
  ];
  let file = '%PDF-1.7\n';
  let xref = 'xref\n0 6\n0000000000 65535 f \n';
  for (const [i, body] of objects.entries()) {
    xref += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${body}\nendobj\n`;
  }
  return Buffer.from(`${file}${xref}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`);
}

const repeat = (count, draw) => Array.from({ length: count }, (_, i) => draw(i)).join('\n');
const text = (shown, x, y) => `BT /F 8 Tf ${x} ${y} Td (${shown}) Tj ET`;
const scatter = (i, salt) => 50 + ((Math.abs(Math.sin(i * salt)) * 1e6) % 700);

function cells(count, ruled, position = (col, row) => [20 + 50 * col, SIDE - 40 - 12 * row]) {
  const width = Math.round(Math.sqrt(count) / 2);
  return repeat(count, (i) => {
    const [x, y] = position(i % width, Math.floor(i / width));
    return `${text(`${i % 997}.5`, x + 3, y + 3)} ${ruled ? `${x} ${y} 50 12 re S` : ''}`;
  });
}

const labels = repeat(20, (i) => text(i * 10, 20, 60 + 30 * i));
const pages = {
  'ruled cells': [10_000, (count) => cells(count, true)],
  'borderless cells': [10_000, (count) => cells(count, false)],
  'cells in small tables': [
    10_000,
    (count) =>
      cells(count, true, (col, row) => [20 + 50 * col + 40 * (col >> 2), SIDE - 40 - 12 * row - 40 * (row >> 2)]),
  ],
  'segments of a line chart': [
    200_000,
    (count) =>
      `${labels} 50 50 m ${repeat(count, (i) => `${(50 + (700 * i) / count).toFixed(3)} ${scatter(i, 1).toFixed(2)} l`)} S`,
  ],
  'segments of scattered crosses': [
    200_000,
    (count) =>
      labels +
      repeat(count / 2, (i) => {
        const [x, y] = [Math.round(scatter(i, 1)), Math.round(scatter(i, 2))];
        return ` ${x - 3} ${y} m ${x + 3} ${y} l ${x} ${y - 3} m ${x} ${y + 3} l S`;
      }),
  ],
};

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function time(content) {
  const bytes = buildPdf(content);
  let best = Infinity;
  let found = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const pdf = await open(bytes);
    const page = await pdf.page(1);
    const start = cpuMs();
    found = page.tables().reduce((sum, table) => sum + table.cells.length, 0);
    best = Math.min(best, cpuMs() - start);
    await pdf.close();
  }
  return { best, found };
}

for (const [name, [count, draw]] of Object.entries(pages)) {
  const large = await time(draw(count));
  const small = await time(draw(count / 10));
  const ratio = (large.best / small.best).toFixed(1);
  console.log(
    `${count} ${name}: ${large.best.toFixed(1)} ms, ${ratio} times a tenth of them (${large.found} cells found)`,
  );
}
