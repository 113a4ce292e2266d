import { expect, test } from 'vitest';
import { drawn } from './pages.ts';

const WHITE = [1, 1, 1];
const scan = (pdf) =>
  pdf.stream(
    new Uint8Array(300 * 300),
    '/Subtype /Image /Width 300 /Height 300 /ColorSpace /DeviceGray /BitsPerComponent 8',
  );

test.each([
  ['background', (p) => p.text('SECRET', 72, 200, { color: WHITE })],
  ['background', (p) => p.fill(60, 180, 200, 210).text('SECRET', 72, 200)],
  ['covered', (p) => p.text('SECRET', 72, 200).fill(70, 188, 200, 203)],
  ['covered', (p) => p.text('SECRET', 72, 200).image(70, 188, 200, 203)],
  [
    'covered',
    (p) => p.text('SECRET', 72, 200).raw('72 588 m 198 588 l 200 588 200 588 200 590 c 200 604 l 70 604 l 70 590 l f'),
  ],
  ['covered', (p) => p.text('SECRET', 72, 200).raw('70 588 130 16 re 300 300 50 16 re f')],
  ['covered', (p) => p.text('SECRET', 72, 200).rule(70, 196, 200, 196, { width: 16 })],
  [
    'covered',
    (p) => p.text('SECRET', 72, 200).annotation(`/Subtype /Square /IC [0 0 0] /Rect ${p.rectangle(70, 188, 200, 203)}`),
  ],
  ['clipped', (p) => p.raw('q 0 0 10 10 re W n').text('SECRET', 72, 200).raw('Q')],
  ['off-page', (p) => p.text('SECRET', 700, 200)],
  ['invisible', (p) => p.text('SECRET', 72, 200, { state: '3 Tr' })],
  ['invisible', (p) => p.resource('ExtGState', 'G', '<< /ca 0 >>').text('SECRET', 72, 200, { state: '/G gs' })],
])('%s text is left out of the text and stays in the chars (%#)', async (reason, draw) => {
  const page = await drawn((p) => draw(p.text('shown', 72, 100)));
  expect(page.text()).toBe('shown');
  expect(page.search('SECRET')).toEqual([]);
  const hidden = page.chars().filter((char) => char.hidden === reason);
  expect(hidden.map((char) => char.text).join('')).toBe('SECRET');
});

test.each([
  ['white on a dark fill', (p) => p.fill(60, 180, 200, 210).text('kept', 72, 200, { color: WHITE })],
  ['white on a picture', (p) => p.image(60, 180, 200, 210).text('kept', 72, 200, { color: WHITE })],
  ['inside a frame', (p) => p.text('kept', 72, 200).raw('60 570 200 50 re 62 572 196 46 re f*')],
  ['beside a triangle', (p) => p.text('kept', 72, 200).raw('60 500 m 260 500 l 260 620 l f')],
  ['struck through', (p) => p.text('kept', 72, 200).fill(70, 195, 200, 196)],
  [
    'under a highlighter',
    (p) =>
      p
        .text('kept', 72, 200)
        .resource('ExtGState', 'G', '<< /BM /Multiply >>')
        .raw('/G gs')
        .fill(60, 180, 200, 210, [1, 1, 0]),
  ],
  ['an OCR layer over a scan', (p, pdf) => p.image(0, 0, 612, 792, scan(pdf)).text('kept', 72, 200, { state: '3 Tr' })],
  ['an OCR layer under a scan', (p, pdf) => p.text('kept', 72, 200).image(0, 0, 612, 792, scan(pdf))],
])('text is kept: %s', async (_, draw) => {
  expect((await drawn(draw)).text()).toBe('kept');
});

test('only the covered part of a line goes', async () => {
  const page = await drawn((p) =>
    p.text('Name: 123456 end', 72, 100, { font: 'Courier', size: 10 }).fill(107, 90, 145, 103),
  );
  expect(page.text()).toBe('Name: end');
});

test('invisible text on a slide with a background picture is noise', async () => {
  const page = await drawn((p, pdf) =>
    p
      .image(0, 0, 612, 792, scan(pdf))
      .text('A slide with a long title', 72, 200)
      .text('SECRET', 72, 300, { state: '3 Tr' }),
  );
  expect(page.text()).toBe('A slide with a long title');
});

test('a scan needs OCR even when it is stamped, and a page of text over a picture does not', async () => {
  const codes = async (baseline: number) => {
    const page = await drawn((p, pdf) =>
      p.image(0, 0, 612, 792, scan(pdf)).text('Received on 2 January 2027', 72, baseline),
    );
    return page.warnings.map((warning) => warning.code);
  };
  expect([await codes(780), await codes(400)]).toEqual([['NEEDS_OCR'], []]);
});

test('a word that is blacked out on a scan leaves its OCR layer', async () => {
  const page = await drawn((p, pdf) =>
    p.image(0, 0, 612, 792, scan(pdf)).lines(['kept', 'SECRET'], 72, 200, { state: '3 Tr' }).fill(70, 204, 200, 217),
  );
  expect(page.text()).toBe('kept');
});
