import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PdfiumDocument } from '../../src/engines/pdfium/index.ts';
import { PdfStream } from '../../src/engines/reader/syntax/objects.ts';
import { ImageSaver, open } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';

const RED_BLUE = Uint8Array.of(255, 0, 0, 0, 0, 255);
const PHOTO = new Uint8Array(jpeg.encode({ width: 2, height: 1, data: Buffer.alloc(8, 200) }).data);
const image = (pdf, data, entries = '', space = '/DeviceRGB') =>
  pdf.stream(data, `/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8 /ColorSpace ${space} ${entries}`);
const mask = (pdf) => `/SMask ${image(pdf, Uint8Array.of(255, 0), '', '/DeviceGray')}`;

describe.each(['auto', 'pdfium'])('with engine %s', (engine) => {
  const imagesOn = async (draw, options = {}) =>
    (await (await open(onePage(draw), { engine, ...options })).page(1)).images();
  const only = async (make, options = {}) =>
    (await imagesOn((page, pdf) => page.image(10, 20, 82, 92, make(pdf)), options))[0];

  test('an image is described in JSON, and its bytes are read on request', async () => {
    const stored = new Uint8Array(deflateSync(RED_BLUE));
    const found = await only((pdf) => image(pdf, stored, '/Filter /FlateDecode'));
    expect(JSON.parse(JSON.stringify(found))).toEqual({
      ...{ page: 1, index: 0, x0: 10, top: 20, x1: 82, bottom: 92, pixelWidth: 2, pixelHeight: 1, dpiX: 2, dpiY: 1 },
      ...{
        colorSpace: 'DeviceRGB',
        bitsPerComponent: 8,
        filters: ['FlateDecode'],
        byteLength: stored.length,
        markedContentId: null,
      },
    });
    expect([await found.rawBytes(), await found.decodedBytes()]).toEqual([stored, RED_BLUE]);
    expect(await found.sha256()).toBe(createHash('sha256').update(stored).digest('hex'));
    expect([...decode((await found.file()).data).data]).toEqual([...RED_BLUE]);
  });

  test('inline, nested, rotated, clipped and stacked images each give their own pixels', async () => {
    const images = await imagesOn((page, pdf) => {
      const resources = `/Resources << /XObject << /I ${image(pdf, RED_BLUE)} >> >>`;
      page
        .raw('q 9 0 0 9 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 1020> EI Q')
        .resource(
          'XObject',
          'F',
          pdf.stream('0 0 m 9 0 l 0 9 l W n 0 50 -50 0 50 0 cm /I Do', `/Subtype /Form /BBox [0 0 99 99] ${resources}`),
        )
        .raw('q 1 0 0 1 100 100 cm /F Do Q')
        .image(0, 0, 9, 9, image(pdf, Uint8Array.of(1, 2), '', '/DeviceGray'))
        .image(0, 0, 9, 9, image(pdf, Uint8Array.of(3, 4), '', '/DeviceGray'));
    });
    const pixels = await Promise.all(images.map(async (found) => [...(await found.pixels()).data]));
    const greys = (a, b) => [a, a, a, 255, b, b, b, 255];
    expect(pixels).toEqual([greys(16, 32), [255, 0, 0, 255, 0, 0, 255, 255], greys(1, 2), greys(3, 4)]);
    expect(images[0].colorSpace).toBe('DeviceGray');
  });

  test('a JPEG is kept as it is, unless it has a mask', async () => {
    expect(await (await only((pdf) => image(pdf, PHOTO, '/Filter /DCTDecode'))).file()).toMatchObject({
      extension: 'jpg',
      data: PHOTO,
    });
    const masked = await (await only((pdf) => image(pdf, PHOTO, `/Filter /DCTDecode ${mask(pdf)}`))).file();
    const { data } = decode(masked.data);
    expect([masked.mimeType, data[0], data[3], data[7]]).toEqual(['image/png', 200, 255, 0]);
  });

  test('a stencil has the colour that it is painted in', async () => {
    const [stencil] = await imagesOn((page) =>
      page.raw('1 0 0 rg 9 0 0 9 0 0 cm BI /W 2 /H 1 /IM true /F /AHx ID 40> EI'),
    );
    const { data } = await stencil.pixels();
    expect([...data.subarray(0, 4), data[7]]).toEqual([255, 0, 0, 255, 0]);
  });

  test('the image of a stamp is read', async () => {
    const [stamp] = await imagesOn((page, pdf) => {
      const entries = `/Subtype /Form /BBox [0 0 1 1] /Resources << /XObject << /I ${image(pdf, RED_BLUE)} >> >>`;
      page.annotation(`/Subtype /Stamp /Rect [100 100 200 200] /AP << /N ${pdf.stream('/I Do', entries)} >>`);
    });
    expect([...decode((await stamp.file()).data).data]).toEqual([...RED_BLUE]);
  });

  test('CMYK becomes the colours that it prints', async () => {
    const { data } = await (
      await only((pdf) => image(pdf, Uint8Array.of(255, 0, 0, 0, 0, 0, 0, 0), '', '/DeviceCMYK'))
    ).pixels();
    expect([...data].map((value) => value > 128)).toEqual([false, true, true, true, true, true, true, true]);
  });

  test('too many pixels are refused, and data that is no image is DAMAGED', async () => {
    const large = await only((pdf) => image(pdf, RED_BLUE), { limits: { pixels: 1 } });
    await expect(large.pixels()).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
    const broken = await only((pdf) => image(pdf, 'not a JPEG', '/Filter /DCTDecode'));
    await expect(broken.file()).rejects.toMatchObject({ code: 'DAMAGED' });
  });

  test('each distinct image is saved once, inside the directory, whatever it is called', async () => {
    const parent = mkdtempSync(join(tmpdir(), 'images-'));
    onTestFinished(() => rmSync(parent, { recursive: true }));
    const saver = new ImageSaver(join(parent, 'a', 'b'));
    const name = '/Name /..#2f..#2fx';
    const images = await imagesOn((page, pdf) => {
      const logo = image(pdf, RED_BLUE, name);
      page
        .image(0, 0, 9, 9, logo)
        .image(20, 0, 29, 9, logo)
        .image(40, 0, 49, 9, image(pdf, RED_BLUE, `${name} ${mask(pdf)}`));
    });
    const names = [];
    for (const found of images) names.push(await saver.save(found));
    await saver.writeManifest();
    expect(names[0]).toBe(names[1]);
    expect(readdirSync(parent)).toEqual(['a']);
    expect(readdirSync(saver.folder).sort()).toEqual([names[0], names[2], 'manifest.json'].sort());
    const manifest = JSON.parse(readFileSync(join(saver.folder, 'manifest.json'), 'utf8'));
    expect(manifest).toMatchObject({ files: 2, images: names.map((file, index) => ({ file, index })) });
  });
});

test('a mask that is finer than its image keeps its detail', async () => {
  const dot = (pdf) =>
    pdf.stream(
      Uint8Array.of(9),
      `/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray ${mask(pdf)}`,
    );
  const pdf = await open(onePage((page, pdf) => page.image(0, 0, 9, 9, dot(pdf))));
  const { data } = await (await pdf.page(1)).images()[0].pixels();
  expect([data[0], data[3], data[7]]).toEqual([9, 255, 0]);
});

test('listing reads no stream, and neither it nor saving a JPEG loads PDFium', async () => {
  const [loads, reads] = [vi.spyOn(PdfiumDocument, 'open'), vi.spyOn(PdfStream.prototype, 'raw')];
  onTestFinished(() => vi.restoreAllMocks());
  const pdf = await open(onePage((page, pdf) => page.image(0, 0, 9, 9, image(pdf, PHOTO, '/Filter /DCTDecode'))));
  const [found] = (await pdf.page(1)).images();
  expect(reads.mock.contexts.filter(({ dict }) => dict.has('Width'))).toEqual([]);
  expect((await found.file()).data).toEqual(PHOTO);
  expect(loads).not.toHaveBeenCalled();
});
