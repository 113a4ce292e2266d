import { describe, expect, test } from 'vitest';
import { extract, open, toMarkdown } from '../../src/index.ts';
import { appearance, built, states, widget } from '../catalog/support.ts';
import { type TestPdf, textString } from '../support/pdf.ts';

const BESIDE = [150, 86, 350, 106];
const shown = async (entries: (pdf: TestPdf) => string) =>
  (await built((page, pdf) => widget(page.text('Name:', 100, 100), BESIDE, entries(pdf)))).page;

describe('values in place', () => {
  test('a list box has each selected option on its own row, and keeps those that are out of view', async () => {
    const { page } = await built((page, pdf) => {
      const rows = 'BT /F 10 Tf 12 TL 2 38 Td (Ant) Tj T* (Bee) Tj T* (Cat) Tj T* (Dog) Tj T* (Eel) Tj ET';
      const stream = pdf.stream(rows, `/BBox [0 0 100 48] /Resources << /Font << /F ${pdf.font('Helvetica')} >> >>`);
      const options = '/Opt [(Ant) (Bee) [(c) (Cat)] (Dog) (Eel)]';
      widget(page, [100, 100, 200, 148], `/FT /Ch /Ff 2097152 /V [(c) (Eel)] ${options} /AP << /N ${stream} >>`);
    });
    expect(page.words().map(({ text }) => text)).toEqual(['Cat', 'Eel']);
    expect(page.chars()[0].origin).toEqual({ x: 102, y: expect.closeTo(134, 0) });
    expect(page.words()[1].x1).toBe(198);
  });

  test.each<[string, (pdf: TestPdf) => string, string]>([
    ['no appearance', () => `/FT /Tx /V ${textString('Zoë 山田')}`, 'Name: Zoë 山田'],
    ['right to left', () => `/FT /Tx /V ${textString('שלום 12 עולם')}`, 'שלום 12 עולם'],
    ['a stale appearance', (pdf) => `/FT /Tx /V (New) ${appearance(pdf, 'Old')}`, 'Name: New'],
    [
      'a formatted number',
      (pdf) => `/FT /Tx /V (1234.5) /AA << /F << >> >> ${appearance(pdf, '1,234.50')}`,
      'Name: 1,234.50',
    ],
    [
      'a stale formatted number',
      (pdf) => `/FT /Tx /V (77) /AA << /F << >> >> ${appearance(pdf, '1,234.50')}`,
      'Name: 77',
    ],
    ['only an appearance', (pdf) => `/FT /Tx /V () ${appearance(pdf, 'Seen')}`, 'Name: Seen'],
    ['a comb', () => '/FT /Tx /Ff 16777216 /MaxLen 8 /V (AB1234)', 'AB1234'],
    ['a choice', () => '/FT /Ch /Ff 131072 /V (fr) /Opt [[(de) (Germany)] [(fr) (France)]]', 'Name: France'],
    ['a value too long for its box', () => `/FT /Tx /V (${'word '.repeat(30)}end)`, 'word end'],
  ])('%s', async (_, entries, text) => expect((await shown(entries)).text()).toContain(text));

  test.each<[string, (pdf: TestPdf) => string]>([
    [
      'a cleared value',
      (pdf) => {
        pdf.catalog = '/AcroForm << /NeedAppearances true >>';
        return `/FT /Tx /V () ${appearance(pdf, 'Old')}`;
      },
    ],
    ['a hidden field', () => '/FT /Tx /F 2 /V (Unseen)'],
  ])('%s shows nothing', async (_, entries) => expect((await shown(entries)).text()).toBe('Name:'));

  test('a true appearance keeps its font', async () => {
    const page = await shown((pdf) => `/FT /Tx /V (Ada) ${appearance(pdf, 'Ada')}`);
    expect(page.words()[1]).toMatchObject({ text: 'Ada', font: 'Courier', x0: 152 });
  });

  test('a password is nowhere', async () => {
    const page = await shown((pdf) => `/FT /Tx /T (pin) /Ff 8192 /V (secret) ${appearance(pdf, 'secret')}`);
    expect(page.fields()[0].flags).toEqual(['password']);
    expect(
      JSON.stringify([
        page
          .chars()
          .map(({ text }) => text)
          .join(''),
        page.fields(),
        page.annotations(),
        page.pairs(),
      ]),
    ).not.toContain('secret');
  });

  test('a checkbox is one glyph, even over a drawn box, and reaches Markdown', async () => {
    const { page, bytes } = await built((pageSpec, pdf) => {
      widget(
        pageSpec.rect(100, 91, 110, 101).text('Agree', 115, 100),
        [100, 91, 110, 101],
        `/FT /Btn /T (a) /AS /On ${states(pdf, 'On')}`,
      );
      widget(
        pageSpec.text('Refuse', 115, 130),
        [100, 121, 110, 131],
        `/FT /Btn /T (b) /V /Off /AS /Off ${states(pdf, 'On')}`,
      );
    });
    expect(page.text()).toBe('☒ Agree\n☐ Refuse');
    expect(page.checkboxes()).toMatchObject([
      { label: 'Agree', checked: true, name: 'a', exportValue: 'On' },
      { checked: false },
    ]);
    expect(toMarkdown(await extract(bytes)).match(/[☐☒] ?\w*/g)).toEqual(['☒ Agree', '☐ Refuse']);
  });

  test('FreeText annotations show, on either engine', async () => {
    const { bytes } = await built((page) =>
      page.annotation(`/Subtype /FreeText /Rect ${page.rectangle(100, 100, 300, 140)} /Contents (Typed on top)`),
    );
    for (const engine of ['auto', 'pdfium'] as const)
      expect((await (await open(bytes, { engine })).page(1)).text()).toBe('Typed on top');
  });

  test('a field on a rotated page reads upright', async () => {
    const { page } = await built(
      (pageSpec) => widget(pageSpec, [100, 100, 120, 300], '/FT /Tx /MK << /R 90 >> /V (Upright)'),
      { entries: '/Rotate 90' },
    );
    expect(page.words()).toMatchObject([{ text: 'Upright', angle: 0 }]);
  });
});

describe('fields', () => {
  test('full names, inherited entries, radio groups and orphans', async () => {
    const { pdf } = await built((page, file) => {
      const [person, size] = [file.reserve(), file.reserve()];
      const name = widget(page.text('Surname:', 90, 100), BESIDE, `/Parent ${person} /T (surname) /V (Gauss)`);
      file.add(`<< /T (person) /FT /Tx /Ff 2 /Parent ${person} /Kids [${name} ${person} 999 0 R] >>`, person);
      page.text('Size:', 90, 140).text('Small', 165, 140).text('Large', 235, 140);
      const buttons = [150, 220].map((x, i) =>
        widget(page, [x, 131, x + 10, 141], `/Parent ${size} /AS /Off ${states(file, String(i))}`),
      );
      file.add(`<< /T (size) /FT /Btn /Ff 32768 /V /1 /Opt [(S) (L)] /Kids [${buttons.join(' ')}] >>`, size);
      widget(
        page,
        [400, 400, 500, 440],
        '/T (orphan) /TU (Pets) /FT /Ch /Ff 2097152 /Opt [(cat) (dog) (eel)] /I [0 2]',
      );
      file.catalog = `/AcroForm << /Fields [${person} ${size}] >>`;
    });
    expect(pdf.formType).toBe('acroform');
    expect(await pdf.fields()).toMatchObject([
      {
        name: 'person.surname',
        type: 'text',
        value: 'Gauss',
        label: 'Surname',
        flags: ['required'],
        page: 1,
        box: { x0: 150, top: 86 },
      },
      {
        name: 'size',
        type: 'radio',
        value: 'L',
        label: 'Size',
        options: [
          { value: 'S', label: 'Small' },
          { value: 'L', label: 'Large' },
        ],
      },
      { name: 'orphan', type: 'list', value: ['cat', 'eel'], label: 'Pets' },
    ]);
  });

  test('labels under boxes', async () => {
    const { page } = await built((pageSpec) => {
      for (const [i, label] of ['name', 'street', 'town'].entries()) {
        widget(
          pageSpec.text(label, 102, 122 + 23 * i, { size: 7 }),
          [100, 100 + 23 * i, 250, 113 + 23 * i],
          `/FT /Tx /T (f${i})`,
        );
      }
    });
    expect(page.fields().map(({ label }) => label)).toEqual(['name', 'street', 'town']);
  });

  test('a printed box under a field is not read twice', async () => {
    const { page } = await built((pageSpec, pdf) => {
      pageSpec.text('❑', 100, 100, { font: 'ZapfDingbats' }).text('Agree', 115, 100);
      widget(pageSpec, [100, 91, 110, 101], `/FT /Btn /T (a) /AS /On ${states(pdf, 'On')}`);
    });
    expect(page.text()).toBe('☒ Agree');
  });

  test('labels over boxes, and across leaders and line numbers', async () => {
    const { page } = await built((pageSpec) => {
      const small = { size: 7 };
      widget(pageSpec.text('First name', 102, 100, small), [100, 102, 250, 118], '/FT /Tx /T (a)');
      widget(pageSpec.text('Last name', 254, 100, small), [252, 102, 400, 118], '/FT /Tx /T (b)');
      for (const [i, label] of ['Wages and tips', 'Interest'].entries()) {
        const y = 160 + 14 * i;
        pageSpec
          .text(`${i + 7}`, 80, y, small)
          .text(`${label} . . . . . . . . . . . .`, 100, y, small)
          .text(`${i + 7}`, 385, y, small);
        widget(pageSpec, [400, y - 10, 480, y + 3], `/FT /Tx /T (line${i})`);
      }
    });
    expect(page.fields().map(({ label }) => label)).toEqual(['First name', 'Last name', 'Wages and tips', 'Interest']);
  });
});

describe('XFA', () => {
  const template = `<template><subform name="form"><subform>
    <field name="id"><caption><value><text>Number:</text></value></caption></field>
    <field name="pin"><ui><passwordEdit/></ui></field>
    <field name="agree"><ui><checkButton/></ui><items><text>Y</text><text>N</text></items></field>
    <field name="town"><bind match="dataRef" ref="$record.address.city"/></field></subform>
    <subform name="row"><occur max="-1"/><field name="item"/></subform></subform></template>`;
  const data = `<xfa:datasets xmlns:xfa="http://www.xfa.org/schema/xfa-data/1.0/"><xfa:data><form><id>00123</id><pin>secret</pin><agree>Y</agree>
    <address><city>Köln</city></address><row><item>a</item></row><row><item>b</item></row><extra>kept</extra></form></xfa:data></xfa:datasets>`;
  const xfa = (pdf: TestPdf, xml = template + data) =>
    `/XFA ${pdf.stream(Buffer.from(`<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/">${xml}</xdp:xdp>`))}`;
  const dynamic = (xml?: string) =>
    built((page, pdf) => {
      page.text('Please wait...', 72, 100);
      pdf.catalog = `/NeedsRendering true /AcroForm << /Fields [] ${xfa(pdf, xml)} >>`;
    });

  test('attributes of the data are values, bound or not', async () => {
    const { pdf } =
      await dynamic(`<template><subform name="form"><field name="number"><bind match="dataRef" ref="$.order.id"/></field>
      <subform name="order"><field name="state"/><field name="total"/></subform></subform></template>
      <xfa:datasets xmlns:xfa="http://www.xfa.org/schema/xfa-data/1.0/"><xfa:data><form xmlns="urn:shop">
      <order id="A-17" state="paid" xfa:dataNode="dataGroup"><total currency="EUR">5</total></order></form></xfa:data></xfa:datasets>`);
    expect((await pdf.fields()).map(({ name, value }) => [name, value])).toEqual([
      ['form.number', 'A-17'],
      ['form.order.state', 'paid'],
      ['form.order.total', '5'],
      ['form.order.total.currency', 'EUR'],
    ]);
  });

  test.each([
    ['ISO-8859-1', (xml) => Buffer.from(xml, 'latin1')],
    ['UTF-16', (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le')],
    ['UTF-16BE', (xml) => Buffer.from(xml, 'utf16le').swap16()],
    ['UTF-16', (xml) => Buffer.from(xml)],
  ])('XFA packets and XMP that are declared as %s are decoded', async (encoding, encode) => {
    const declaration = `<?xml version="1.0" encoding="${encoding}"?>`;
    const { pdf } = await built((_, file) => {
      const packets = [`${declaration}<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/">`, template, data, '</xdp:xdp>'];
      const streams = packets.map((xml, i) => `(packet${i}) ${file.stream(encode(xml))}`).join(' ');
      const xmp = file.stream(encode(`${declaration}<dc:title><rdf:li>Müller</rdf:li></dc:title>`));
      file.catalog = `/Metadata ${xmp} /NeedsRendering true /AcroForm << /Fields [] /XFA [${streams}] >>`;
    });
    expect((await pdf.fields()).find(({ name }) => name === 'form.town').value).toBe('Köln');
    expect(pdf.metadata.title).toBe('Müller');
  });

  test('a dynamic form gives its data, and not its notice', async () => {
    const { pdf, page, bytes } = await dynamic();
    expect(pdf.formType).toBe('xfa-dynamic');
    expect((await pdf.fields()).map(({ name, value, label }) => [name, value, label])).toEqual([
      ['form.id', '00123', 'Number'],
      ['form.pin', null, null],
      ['form.agree', true, null],
      ['form.town', 'Köln', null],
      ['form.row.item', 'a', null],
      ['form.row[1].item', 'b', null],
      ['form.extra', 'kept', null],
    ]);
    expect([page.text(), page.chars(), page.warnings.map(({ code }) => code)]).toEqual(['', [], ['XFA_PLACEHOLDER']]);
    const result = await extract(bytes);
    expect([result.pages[0].blocks, result.warnings.map(({ code }) => code)]).toEqual([[], ['XFA_PLACEHOLDER']]);
  });

  test('a static form keeps its page, and has each field once', async () => {
    const { pdf, page } = await built((pageSpec, file) => {
      const id = widget(pageSpec.text('Number', 100, 100), BESIDE, '/FT /Tx /T (form[0].#subform[0].id[0])');
      file.catalog = `/AcroForm << /Fields [${id}] ${xfa(file)} >>`;
    });
    expect([pdf.formType, page.text(), page.warnings]).toEqual(['xfa-static', 'Number', []]);
    expect((await pdf.fields()).filter(({ value }) => value === '00123')).toMatchObject([{ source: 'acroform' }]);
  });

  test('broken XML is DAMAGED', async () => {
    await expect((await dynamic('<template><a></b>')).pdf.fields()).rejects.toMatchObject({ code: 'DAMAGED' });
  });
});
