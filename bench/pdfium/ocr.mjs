// Word F1 of OCR against the text layer, on pages that Poppler has turned into 200 dpi scans.
//   node bench/pdfium/ocr.mjs FOLDER [PAGES=20] [DEGREES=0]
// The text layer lacks the words inside pictures, which OCR reads, so the figure that counts leaves pictures out.
// SHOW_ERRORS=1 lists the words that differ.
// Takes the middle page of evenly spaced files, among those with 100 words or more of English.
import { execFileSync } from 'node:child_process';
import { open } from '../../dist/index.js';
import { pdfsIn } from './files.mjs';

const TARGET = 0.95;
const DPI = 200;
const [directory, expectedTokens = 20, degrees = 0] = process.argv.slice(2);
const getTokens = (words) => words.flatMap(({ text }) => text.normalize('NFKC').match(/[\p{L}\p{N}]+/gu) ?? []);
const ENGLISH = /^(?:the|of|and|to|in|is|for)$/i;

async function candidate(path) {
  const pdf = await open(path);
  const page = await pdf.page(Math.ceil(pdf.pageCount / 2));
  const truth = getTokens(page.words());
  const images = page.images();
  const fit = truth.length >= 100 && truth.filter((token) => ENGLISH.test(token)).length >= truth.length / 20;
  await pdf.close();
  return fit && page.warnings.length === 0 ? { path, number: page.number, page, images } : null;
}

/** A PDF that holds only a picture of the page. */
function buildScan({ path, number }) {
  const options = { maxBuffer: 2 ** 28, stdio: ['pipe', 'pipe', 'ignore'] };
  const pgm = execFileSync('pdftoppm', ['-r', DPI, '-gray', '-cropbox', '-f', number, '-l', number, path], options);
  const [header, w, h] = /^P5\s(\d+)\s(\d+)\s255\s/.exec(pgm.toString('latin1', 0, 40));
  const [width, height] = [(w * 72) / DPI, (h * 72) / DPI];
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((-degrees * Math.PI) / 180));
  const size = [Math.abs(width * cos) + Math.abs(height * sin), Math.abs(width * sin) + Math.abs(height * cos)];
  const turn = [cos, sin, -sin, cos, size[0] / 2, size[1] / 2].map((number) => number.toFixed(6)).join(' ');
  const content = `${turn} cm ${width} 0 0 ${height} ${-width / 2} ${-height / 2} cm /Scan Do`;
  const objects = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 ${size.join(' ')}]/Contents 4 0 R/Resources<</XObject<</Scan 5 0 R>>>>>> endobj
4 0 obj <</Length ${content.length}>> stream\n${content}\nendstream endobj
5 0 obj <</Subtype/Image/Width ${w}/Height ${h}/ColorSpace/DeviceGray/BitsPerComponent 8/Length ${w * h}>> stream\n`;
  const end = '\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF';
  return Buffer.concat([Buffer.from(objects), pgm.subarray(header.length), Buffer.from(end)]);
}

/** The words outside the original's pictures. `page` is the original, or its scan rotated by `turn` degrees. */
function outsidePictures(page, turn, { page: original, images }) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((turn * Math.PI) / 180));
  return page.words().filter(({ x0, top, x1, bottom }) => {
    const [dx, dy] = [(x0 + x1 - page.width) / 2, (top + bottom - page.height) / 2];
    const [x, y] = [original.width / 2 + dx * cos + dy * sin, original.height / 2 - dx * sin + dy * cos];
    return !images.some((image) => x > image.x0 && x < image.x1 && y > image.top && y < image.bottom);
  });
}

function f1(expected, seen) {
  const [truth, found] = [getTokens(expected), getTokens(seen)];
  const left = new Map();
  for (const token of truth) left.set(token, (left.get(token) ?? 0) + 1);
  const extra = found.filter((token) => !(left.get(token) > 0 && left.set(token, left.get(token) - 1)));
  if (process.env.SHOW_ERRORS)
    console.log(
      ' missed:',
      [...left].flatMap(([token, n]) => Array(n).fill(token)).join(' '),
      '\n extra:',
      extra.join(' '),
    );
  return (2 * (found.length - extra.length)) / (truth.length + found.length);
}

const fit = [];
for (const path of pdfsIn(directory)) fit.push(await candidate(path).catch(() => null));
const usable = fit.filter(Boolean);
const count = Math.min(expectedTokens, usable.length);
let [sum, sumWithPictures] = [0, 0];
for (let i = 0; i < count; i++) {
  const chosen = usable[Math.floor((i * usable.length) / count)];
  const pdf = await open(buildScan(chosen));
  const before = process.cpuUsage().user;
  const scan = await pdf.page(1, { ocr: true });
  const seconds = (process.cpuUsage().user - before) / 1e6;
  const whole = f1(chosen.page.words(), scan.words());
  const typed = outsidePictures(chosen.page, 0, chosen);
  // Where the text lies on a picture, as on a slide, the whole page counts.
  const isBackground = typed.length < chosen.page.words().length / 2;
  const score = isBackground || chosen.images.length === 0 ? whole : f1(typed, outsidePictures(scan, degrees, chosen));
  sumWithPictures += whole;
  await pdf.close();
  console.log(`${score.toFixed(3)}  ${seconds.toFixed(1)} s  ${chosen.path} page ${chosen.number}`);
  sum += score;
}
console.log(`word F1 ${(sumWithPictures / count).toFixed(4)} when words inside pictures count as errors`);
console.log(`word F1 ${(sum / count).toFixed(4)} on ${count} pages; the target is ${TARGET}`);
process.exitCode = sum / count >= TARGET ? 0 : 1;
