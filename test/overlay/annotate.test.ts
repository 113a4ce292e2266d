import { Readable } from 'node:stream';
import { DOMParser } from '@xmldom/xmldom';
import { expect, test } from 'vitest';
import { annotate, LAYERS, open, shapesOf } from '../../src/index.ts';
import { encryptedPdf } from '../pdfium/encrypted.ts';
import { onePage } from '../support/pdf.ts';

async function files(source, options) {
  const all = [];
  for await (const file of annotate(source, options)) all.push(file);
  return all;
}

test.each(LAYERS.filter((layer) => layer !== 'hidden'))('the layer %s has shapes', async (layer) => {
  const pdf = await open('examples/report.pdf');
  const shapes = [];
  for await (const page of pdf.pages()) shapes.push(...shapesOf(page, layer));
  await pdf.close();
  expect(shapes[0]).toMatchObject({ color: expect.stringMatching(/^#[\da-f]{6}$/), x0: expect.any(Number) });
});

test('hidden text is labelled with its reason', async () => {
  const page = await (await open(onePage((page) => page.text('ab', 50, 50, { state: '3 Tr' })))).page(1);
  expect(shapesOf(page, 'hidden').map(({ label }) => label)).toEqual(['invisible', undefined]);
});

test.each(['', '/Rotate 90 /CropBox [20 30 380 390]'])(
  'a copy has the shapes in place, and keeps its own colours (%s)',
  async (entries) => {
    const source = onePage((page) => page.raw('0 0 0.3 0 k 0 0 400 400 re f').text('I', 150, 250, { size: 150 }), {
      width: 400,
      height: 400,
      entries,
    });
    const [{ data }] = await files(Readable.from([source]), { layers: ['words'] });
    const [original, copy] = await Promise.all([source, data].map(async (bytes) => (await open(bytes)).page(1)));
    const [before, after] = await Promise.all(
      [original, copy].map((page) => page.render({ scale: 4, format: 'rgba' })),
    );
    const pixel = (image, x, y) => [
      ...image.data.subarray(4 * (Math.floor(4 * y) * image.width + Math.floor(4 * x))).subarray(0, 3),
    ];
    const [{ x0, top }] = original.words();
    expect(pixel(after, x0, top + 3)).toEqual([0x1f, 0x5f, 0xd6]);
    expect(pixel(after, x0 - 3, top + 3)).toEqual(pixel(before, x0 - 3, top + 3));
  },
);

test('there is a PNG for each page that was asked for', async () => {
  const pictures = await files('examples/report.pdf', { format: 'png', pages: '2-3', dpi: 20 });
  expect(pictures.map(({ page, data }) => [page, String.fromCharCode(...data.subarray(1, 4))])).toEqual([
    [2, 'PNG'],
    [3, 'PNG'],
  ]);
});

test("an SVG holds the PDF's text as text", async () => {
  const [{ data }] = await files(
    onePage((page) => page.text('<script>&', 50, 50)),
    { format: 'svg', layers: ['words'], dpi: 10 },
  );
  const svg = new DOMParser().parseFromString(new TextDecoder().decode(data), 'image/svg+xml');
  expect(svg.getElementById('words').textContent.trim()).toBe('<script>&');
});

test('the copy of an encrypted file needs the same password', async () => {
  const source = encryptedPdf('secret', 'Private');
  const [{ data }] = await files(source, { password: 'secret' });
  await expect(open(data)).rejects.toMatchObject({ code: 'PASSWORD_REQUIRED' });
  const page = await (await open(data, { password: 'secret' })).page(1);
  expect([page.text(), page.annotations().length]).toEqual([expect.stringContaining('Private'), 1]);
  expect(await files(source, { password: 'secret', format: 'png', dpi: 20 })).toHaveLength(1);
});

test('an unknown layer is refused', async () => {
  await expect(files('examples/report.pdf', { layers: ['glyphs'] })).rejects.toThrow(/^layers must be a list of chars/);
});
