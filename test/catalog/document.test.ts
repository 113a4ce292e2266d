import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toIsoDate } from '../../src/analysis/catalog/dates.ts';
import { readPermissions } from '../../src/analysis/catalog/metadata.ts';
import { PdfDict } from '../../src/engines/reader/syntax/objects.ts';
import { extract } from '../../src/index.ts';
import { textString } from '../support/pdf.ts';
import { built } from './support.ts';

describe('metadata', () => {
  test.each([
    ["D:20260612154941+02'00'", '2026-06-12T15:49:41+02:00'],
    ["D:20260612154941Z00'00'", '2026-06-12T15:49:41Z'],
    ['D:20260612154941-05', '2026-06-12T15:49:41-05:00'],
    ['D:2026', '2026-01-01T00:00:00'],
    ['2026-06-12T15:49:41.123+01:00', '2026-06-12T15:49:41+01:00'],
    ['D:20260230', null],
    ['D:20261301', null],
    ['last Tuesday', null],
  ])('the date %s', (text, iso) => expect(toIsoDate(text)).toBe(iso));

  test('any moment survives the trip through a PDF date', async () => {
    const seconds = fc.integer({ min: 0, max: 4e9 });
    const survives = (second: number) => {
      const written = `D:${new Date(second * 1000).toISOString().slice(0, 19).replace(/\D/g, '')}Z`;
      return Date.parse(toIsoDate(written)) === second * 1000;
    };
    await fc.assert(fc.property(seconds, survives), { seed: 1 });
  });

  test('Info, the language and a raised version', async () => {
    const { pdf } = await built((_, file) => {
      file.trailer = `/Info ${file.add(`<< /Title ${textString('Übersicht 日本')} /Author () /Trapped /True /CreationDate (D:20260102) /Team (Blue) >>`)}`;
      file.catalog = '/Version /2.0 /Lang (de)';
    });
    expect(pdf.metadata).toMatchObject({
      title: 'Übersicht 日本',
      author: null,
      trapped: true,
      created: '2026-01-02T00:00:00',
      language: 'de',
      custom: { Team: 'Blue' },
    });
    expect(pdf.version).toBe('2.0');
    expect(Object.values(pdf.permissions)).not.toContain(false);
  });

  test('XMP stands in for a missing Info', async () => {
    const xmp = `<rdf:Description pdf:Producer="Press"><dc:title><rdf:Alt><rdf:li xml:lang="x-default">R&amp;D &#x41;</rdf:li></rdf:Alt></dc:title>
      <dc:creator><rdf:Seq><rdf:li>Ann</rdf:li><rdf:li>Bo</rdf:li></rdf:Seq></dc:creator></rdf:Description>`;
    const { pdf } = await built((_, file) => {
      file.catalog = `/Metadata ${file.stream(xmp)}`;
    });
    expect(pdf.metadata).toMatchObject({ title: 'R&D A', author: 'Ann, Bo', producer: 'Press', subject: null });
  });

  test('permission bits', () => {
    const allowed = (P: number, R: number) =>
      Object.entries(readPermissions(new PdfDict(null, ['P', P, 'R', R]))).flatMap(([name, allows]) =>
        allows ? name : [],
      );
    expect(allowed(-3904 | 4 | 256, 4)).toEqual(['print', 'fillForms']);
    expect(allowed(-64 | 4, 2)).toEqual(['print', 'printHighQuality']);
  });

  test('page labels', async () => {
    const { pdf } = await built((_, file) => {
      for (let i = 0; i < 5; i++) file.page();
      file.catalog =
        '/PageLabels << /Nums [1 << /S /r /St 4 >> 3 << /S /A /St 27 >> 4 << /P (A-) /S /D >> 5 << /P (Back) >>] >>';
    });
    expect([1, 2, 3, 4, 5, 6].map((page) => pdf.pageLabel(page))).toEqual([null, 'iv', 'v', 'AA', 'A-1', 'Back']);
  });
});

describe('outline', () => {
  test('nests, follows every kind of destination, and ends at a cycle', async () => {
    const { pdf } = await built((first, file) => {
      const second = file.page();
      const [a, b, c, d] = Array.from({ length: 4 }, () => file.reserve());
      file.add(`<< /Title (One) /Dest [${first.ref} /XYZ 0 692 0] /First ${b} /Next ${c} >>`, a);
      file.add('<< /Title (Inner) /A << /S /GoTo /D (zeta) >> >>', b);
      file.add(`<< /Title (Lost) /Dest (nowhere) /First 999 0 R /Next ${d} >>`, c);
      file.add(`<< /Title (Web) /A << /S /URI /URI (https://example.org/) >> /Next ${a} >>`, d);
      const wrongLimits = file.add(`<< /Limits [(a) (b)] /Names [(zeta) << /D [${second.ref} /FitH 592] >>] >>`);
      const root = file.reserve();
      file.add(`<< /Kids [${wrongLimits} ${file.add('<< /Limits [(c) (d)] /Names [] >>')} ${root}] >>`, root);
      file.catalog = `/Outlines << /First ${a} >> /Names << /Dests ${root} >>`;
    });
    expect((await pdf.flatOutline()).map(Object.values)).toEqual([
      ['One', 1, 1, 100, null],
      ['Inner', 2, 2, 200, null],
      ['Lost', 1, null, null, null],
      ['Web', 1, null, null, 'https://example.org/'],
    ]);
    expect((await pdf.outline()).map(({ children }) => children.length)).toEqual([1, 0, 0]);
  });

  test('one that is too deep is refused as a tree, and costs no text', async () => {
    const { pdf, bytes } = await built((page, file) => {
      page.text('Body', 72, 100);
      let item = file.add('<< /Title (Leaf) >>');
      for (let i = 0; i < 20_000; i++) item = file.add(`<< /Title (Branch) /First ${item} >>`);
      file.catalog = `/Outlines << /First ${item} >>`;
    });
    await expect(pdf.outline()).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
    expect((await extract(bytes)).pages[0].blocks[0].text).toBe('Body');
  });
});

describe('annotations', () => {
  test('a highlight has its text, a reply its parent, and any key can be read', async () => {
    const { page } = await built((pageSpec) => {
      pageSpec.lines(['alpha beta gamma', 'delta epsilon'], 100, 100, { font: 'Courier', size: 10 });
      const quads = '[166 701 196 701 166 690 196 690  100 689 130 689 100 678 130 678]';
      const first = pageSpec.annotation(
        `/Subtype /Highlight /Rect [100 678 196 701] /QuadPoints ${quads} /C [1 1 0] /T (Ann) /Mine << /Deep [1 (two)] >>`,
      );
      pageSpec.annotation('999 0 R');
      pageSpec.annotation(`/Subtype /Text /Contents (Agreed) /IRT ${first} /F 2`);
    });
    const [highlight, reply] = page.annotations();
    expect(highlight).toMatchObject({
      text: 'gamma delta',
      color: '#ffff00',
      author: 'Ann',
      top: 91,
      entries: { Mine: { Deep: [1, 'two'] } },
    });
    expect(reply).toMatchObject({ contents: 'Agreed', replyTo: 0, hidden: true, text: null });
    expect(page.text()).not.toContain('Agreed');
  });

  test('links, on a rotated page too', async () => {
    const { page } = await built(
      (pageSpec, file) => {
        pageSpec.text('here', 100, 100);
        pageSpec.annotation(
          `/Subtype /Link /Rect ${pageSpec.rectangle(98, 88, 130, 104)} /A << /S /URI /URI (caf\xc3\xa9) >>`,
        );
        pageSpec.annotation(`/Subtype /Link /Rect [0 0 10 10] /Dest /end`);
        pageSpec.annotation(`/Subtype /Link /Rect [20 20 30 30] /A << /S /GoToR /F (other.pdf) /D [0 /Fit] >>`);
        file.catalog = `/URI << /Base (https://example.org/a/) >> /Dests << /end [${pageSpec.ref} /XYZ 50 700 0] >>`;
      },
      { entries: '/Rotate 90' },
    );
    expect(page.links()).toMatchObject([
      { text: 'here', uri: 'https://example.org/a/caf%C3%A9', page: null, x0: 688, top: 98 },
      { page: 1, targetTop: 50 },
      { page: null, file: 'other.pdf' },
    ]);
    expect(page.linkAt(695, 110).text).toBe('here');
    expect(page.crop({ x0: 600, top: 50, x1: 792, bottom: 200 }).links()).toHaveLength(1);
  });
});

test('attachments of the document and of annotations; a broken one loses no other', async () => {
  const { pdf } = await built((page, file) => {
    const spec = (name: string, data: string, entries = '') =>
      file.add(`<< /UF ${textString(name)} /EF << /F ${file.stream(data, entries)} >> >>`);
    const shared = spec('é.txt', 'one', '/Subtype /text#2Fplain /Params << /Size 3 >>');
    file.catalog = `/Names << /EmbeddedFiles << /Names [(a) ${shared} (b) 999 0 R (c) << /F (outside.txt) >>] >> >> /AF [${shared}]`;
    page.annotation(`/Subtype /FileAttachment /Contents (Note) /FS ${spec('two.txt', 'two')}`);
  });
  const attachments = await pdf.attachments();
  expect(attachments).toMatchObject([
    { name: 'é.txt', mimeType: 'text/plain', size: 3, page: null },
    { name: 'two.txt', description: 'Note', page: 1 },
  ]);
  expect(Buffer.from(await attachments[1].bytes()).toString()).toBe('two');
  await pdf.close();
  await expect(attachments[0].bytes()).rejects.toMatchObject({ code: 'CLOSED' });
});
