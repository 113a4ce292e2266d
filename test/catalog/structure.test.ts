import { expect, test } from 'vitest';
import type { TestPage, TestPdf } from '../support/pdf.ts';
import { built } from './support.ts';

type Element = [entries: string, ...kids: (Element | number)[]];

const marked = (page: TestPage, id: number, text: string, x: number, y: number) =>
  page.raw(`/P << /MCID ${id} >> BDC`).text(text, x, y, { font: 'Courier', size: 10 }).raw('EMC');

function tag(page: TestPage, pdf: TestPdf, top: Element, { parentTree = true, root: more = '' } = {}) {
  const owners: string[] = [];
  const write = ([entries, ...kids]: Element, parent: string): string => {
    const ref = pdf.reserve();
    for (const kid of kids) if (typeof kid === 'number') owners[kid] = ref;
    const written = kids.map((kid) => (typeof kid === 'number' ? kid : write(kid, ref)));
    return pdf.add(
      `<< /S ${entries} ${parentTree ? `/P ${parent}` : ''} /Pg ${page.ref} /K [${written.join(' ')}] >>`,
      ref,
    );
  };
  const root = pdf.reserve();
  pdf.add(
    `<< /K ${write(top, root)} ${parentTree ? `/ParentTree << /Nums [0 [${owners.join(' ')}]] >>` : ''} ${more} >>`,
    root,
  );
  page.entries = '/StructParents 0';
  pdf.catalog = `/StructTreeRoot ${root} /Lang (en)`;
}

test('null when untagged, and empty when a placeholder', async () => {
  expect((await built(() => {})).page.structure()).toBeNull();
  const { page } = await built((_, pdf) => {
    pdf.catalog = '/StructTreeRoot << /Type /StructTreeRoot >>';
  });
  expect(page.structure().roots).toEqual([]);
});

test.each([true, false])('roles, language and text in the order of the tree (parent tree: %s)', async (parentTree) => {
  const { page } = await built((pageSpec, pdf) => {
    marked(pageSpec, 0, 'Title', 100, 80);
    marked(pageSpec, 1, 'un', 100, 100);
    marked(pageSpec, 2, 'break', 112, 100);
    marked(pageSpec, 3, 'able word', 142, 100);
    marked(pageSpec, 4, 'XII', 100, 120);
    const paragraph: Element = ['/P', 1, ['/Span /Lang (fr)', 2], 3];
    const top: Element = ['/Document', paragraph, ['/Head /C /Big', 0], ['/Figure /Alt (A clock) /ActualText (12)', 4]];
    tag(pageSpec, pdf, top, {
      parentTree,
      root: '/RoleMap << /Head /Top /Top /H1 >> /ClassMap << /Big << /O /Layout /SpaceAfter 4 >> >>',
    });
  });
  const structure = page.structure();
  expect([...structure.walk()].map(({ type, text, language }) => [type, text, language])).toEqual([
    ['Document', 'unbreakable word Title 12', 'en'],
    ['P', 'unbreakable word', 'en'],
    ['Span', 'break', 'fr'],
    ['H1', 'Title', 'en'],
    ['Figure', '12', 'en'],
  ]);
  expect(structure.find('Head')).toMatchObject([
    { attributes: { SpaceAfter: 4 }, markedContentIds: [0], box: { x0: 100, x1: 130 } },
  ]);
  expect(structure.parentOf(structure.find('Span')[0]).type).toBe('P');
  expect(structure.textOf(4)).toBe('XII');
  expect(Object.keys(JSON.parse(JSON.stringify(structure)))).toEqual(['roots']);
});

test('a table keeps its spans and its empty cells', async () => {
  const { page } = await built((pageSpec, pdf) => {
    for (const [id, text] of ['Both', 'Tall', 'b', 'c'].entries()) marked(pageSpec, id, text, 100, 100 + 20 * id);
    const head: Element = ['/THead', ['/TR', ['/TH /A << /O /Table /ColSpan 2 >>', 0], ['/TH']]];
    tag(pageSpec, pdf, [
      '/Table',
      head,
      ['/TR', ['/TD /A [<< /RowSpan 99 >> 0]', 1], ['/TD'], ['/TD', 2]],
      ['/TR', ['/TD', 3]],
    ]);
  });
  expect(page.structure().tables()[0].rows).toEqual([
    ['Both', null, ''],
    ['Tall', '', 'b'],
    [null, 'c', ''],
  ]);
});

test('a long list of kids keeps its order', async () => {
  const ids = Array.from({ length: 70 }, (_, i) => 69 - i);
  const { page } = await built((pageSpec, pdf) =>
    tag(pageSpec, pdf, ['/Document', ...ids.map((id): Element => ['/P', id])]),
  );
  expect(
    page
      .structure()
      .find('P')
      .flatMap(({ markedContentIds }) => markedContentIds),
  ).toEqual(ids);
});

test('cycles among kids, parents and roles end', async () => {
  const { page } = await built((pageSpec, pdf) => {
    const [root, a, b, c] = Array.from({ length: 4 }, () => pdf.reserve());
    pdf.add(`<< /S /X /P ${root} /K [0 ${a}] >>`, a);
    pdf.add(`<< /S /P /P ${c} /K [1 ${c}] >>`, b);
    pdf.add(`<< /S /P /P ${b} /K ${b} >>`, c);
    pdf.add(`<< /K ${a} /RoleMap << /X /Y /Y /X >> /ParentTree << /Nums [0 [${a} ${b}]] >> >>`, root);
    pageSpec.entries = '/StructParents 0';
    pdf.catalog = `/StructTreeRoot ${root}`;
  });
  expect([...page.structure().walk()].map(({ rawType }) => rawType)).toEqual(['X']);
});

test('marked content, nested', async () => {
  const { page } = await built((pageSpec) => {
    pageSpec
      .raw('/Artifact << /Type /Pagination >> BDC')
      .text('Page', 100, 50)
      .raw('/Span BMC')
      .text('1', 140, 50)
      .rule(0, 60, 99, 60)
      .raw('EMC EMC');
  });
  expect(page.markedContent()).toMatchObject([
    { tag: 'Artifact', artifact: true, properties: { Type: 'Pagination' }, text: 'Page 1', pathCount: 1 },
    { tag: 'Span', artifact: true, text: '1' },
  ]);
});
