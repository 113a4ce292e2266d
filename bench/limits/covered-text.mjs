// Checks that ten times as much hidden text takes under twenty times the CPU. Exits 1 on a miss.
//   node bench/limits/covered-text.mjs
import { extract } from '../../dist/index.js';
import { onePage } from '../../test/support/pdf.ts';

const SMALL_COUNT = 2000;
const MAX_RATIO = 20;

const showText = (x, y, index) => `BT /Helvetica 10 Tf ${x} ${y} Td (draft ${index}) Tj ET`;
const CASES = {
  'stacked boxes': (i) => `1 g 40 400 300 30 re f 0 g ${showText(50, 410, i)}`,
  'stacked ellipses': (i) => `${showText(50, 410, i)} 30 413 m 30 440 130 440 130 413 c 130 386 30 386 30 413 c f`,
  'scattered boxes': (i, height) => {
    const [x, y] = [(i * 197) % 547, (i * 331) % height];
    return `${showText(x, y, i)} ${x - 2} ${y - 3} 70 14 re f`;
  },
  'white on white': (i) => `1 g 40 400 300 30 re f ${showText(50, 410, i)}`,
};

async function measureCpuMs(buildContent, count) {
  // The page grows with `count`, so that scattered shapes overlap equally deep.
  const height = (751 * count) / SMALL_COUNT;
  const content = Array.from({ length: count }, (_, i) => buildContent(i, height)).join('\n');
  const bytes = onePage((page) => page.raw(content), { height });
  const start = process.cpuUsage();
  await extract(bytes, { ocr: false });
  return process.cpuUsage(start).user / 1000;
}

for (const [name, buildContent] of Object.entries(CASES)) {
  await measureCpuMs(buildContent, SMALL_COUNT);
  const smallMs = await measureCpuMs(buildContent, SMALL_COUNT);
  const ratio = (await measureCpuMs(buildContent, 10 * SMALL_COUNT)) / smallMs;
  console.log(`${ratio < MAX_RATIO ? 'ok  ' : 'MISS'} ${name}: ${ratio.toFixed(1)} times the CPU`);
  if (ratio >= MAX_RATIO) process.exitCode = 1;
}
