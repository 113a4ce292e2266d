import { describe, expect, test } from 'vitest';
import { extract, open, toMarkdown } from '../../src/index.ts';
import { onePage, textString } from '../support/pdf.ts';
import { readAll } from './read.ts';

const show = (text, y = 700) => `BT /Helvetica 12 Tf 72 ${y} Td (${text}) Tj ET`;
const addForm = (pdf, content, entries = '') => {
  const fonts = `/Resources << /Font << /Helvetica ${pdf.font('Helvetica')} >> >>`;
  return pdf.stream(content, `/Subtype /Form /BBox [0 0 612 792] ${fonts} ${entries}`);
};

describe.each(['auto', 'pdfium'])('engine %s', (engine) => {
  test.each([
    '',
    '𝒳',
    'a😀b',
    'שנת 2024',
    'מחיר 1,250.50 שקל',
    'عام ٢٠٢٤',
    'קובץ PDF חדש',
    'the word שלום means peace',
  ])('ActualText "%s" replaces its glyphs', async (text) => {
    const bytes = onePage((page) => page.raw(`/Span << /ActualText ${textString(text)} >> BDC ${show('drawn')} EMC`));
    expect((await readAll(bytes, { engine })).texts).toEqual([text]);
  });

  test('ActualText in a shared property list applies on every read', async () => {
    const bytes = onePage((page, pdf) =>
      page
        .resource('Properties', 'P', pdf.add(`<< /ActualText ${textString('𝒳')} >>`))
        .raw(`/Span /P BDC ${show('ab')} EMC ${show('c', 686)}`),
    );
    await using pdf = await open(bytes, { engine, boxes: engine === 'pdfium' ? 'tight' : 'loose' });
    for (const page of [await pdf.page(1), await pdf.page(1)]) {
      expect(page.text()).toBe('𝒳\nc');
      expect(page.chars().at(-1).top).toBeGreaterThan(92);
    }
  });

  test.each([
    ['two groups with one name', `/OC /On BDC ${show('shown')} EMC /OC /Off BDC ${show('off', 600)} EMC`],
    ['a membership dictionary', `${show('shown')} /OC /Membership BDC ${show('off', 600)} EMC`],
    ['a form', `${show('shown')} /Form Do`],
    ['a cover in a form', `${show('shown')} /Cover Do`],
  ])('optional content: %s', async (_, content) => {
    const bytes = onePage((page, pdf) => {
      const [on, off] = [0, 1].map(() => pdf.add('<< /Type /OCG /Name (Layer) >>'));
      pdf.catalog = `/OCProperties << /OCGs [${on} ${off}] /D << /OFF [${off}] >> >>`;
      page
        .resource('Properties', 'On', on)
        .resource('Properties', 'Off', off)
        .resource('Properties', 'Membership', pdf.add(`<< /Type /OCMD /OCGs [${off}] >>`))
        .resource('XObject', 'Form', addForm(pdf, show('off', 600), `/OC ${off}`))
        .resource('XObject', 'Cover', addForm(pdf, '0 0 612 792 re f', `/OC ${off}`))
        .raw(content);
    });
    expect((await readAll(bytes, { engine })).texts).toEqual(['shown']);
  });

  test.each([
    ['tagged', '/StructParents 1', ['Heading', 'Sentence in a form']],
    ['imported with stale ids', '', ['Heading']],
  ])('the ids of a form that is %s do not collide with those of the page', async (_, entries, expected) => {
    const bytes = onePage((page, pdf) => {
      const form = addForm(pdf, `/P <</MCID 0>> BDC ${show('Sentence in a form', 600)} EMC`, entries);
      const heading = pdf.add(`<< /S /H1 /Pg ${page.ref} /K 0 >>`);
      const paragraph = pdf.add(`<< /S /P /Pg ${page.ref} /K << /Type /MCR /MCID 0 /Stm ${form} >> >>`);
      const parents = `<< /Nums [0 [${heading}] 1 [${paragraph}]] >>`;
      pdf.catalog = `/MarkInfo << /Marked true >> /StructTreeRoot << /K [${heading} ${paragraph}] /ParentTree ${parents} >>`;
      page.entries = '/StructParents 0';
      page.resource('XObject', 'X', form).raw(`/X Do /H1 <</MCID 0>> BDC ${show('Heading')} EMC`);
    });
    await using pdf = await open(bytes, { engine });
    expect((await pdf.page(1)).structure().roots.map(({ text }) => text)).toEqual(expected);
    expect(toMarkdown(await extract(bytes, { engine }))).toMatch(/^Sentence in a form$/m);
  });
});

test('a page whose whole content is wrapped in a form keeps its tags', async () => {
  const bytes = onePage((page, pdf) => {
    const heading = pdf.add(`<< /S /H1 /Pg ${page.ref} /K 0 >>`);
    pdf.catalog = `/StructTreeRoot << /K ${heading} >>`;
    page.resource('XObject', 'X', addForm(pdf, `/H1 <</MCID 0>> BDC ${show('Heading')} EMC`)).raw('/X Do');
  });
  await using pdf = await open(bytes);
  expect((await pdf.page(1)).structure().roots).toMatchObject([{ type: 'H1', text: 'Heading' }]);
});
