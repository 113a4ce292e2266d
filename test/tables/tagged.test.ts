import { expect, test } from 'vitest';
import { getPage } from './support.ts';

/** `drawn` is where the texts are; `tagged` gives each row's cells as indexes into them, in order. */
function taggedPage(drawn: string[][], tagged: number[][], { firstType = 'TH', untagged = [] } = {}) {
  return getPage((page, pdf) => {
    for (const [col, text] of untagged.entries()) page.text(text, 72 + 120 * col, 68);
    for (const [id, text] of drawn.flat().entries()) {
      if (!text) continue;
      const [row, col] = [Math.floor(id / drawn[0].length), id % drawn[0].length];
      page
        .raw(`/P << /MCID ${id} >> BDC`)
        .text(text, 72 + 120 * col, 100 + 14 * row)
        .raw('EMC');
    }
    const [root, table] = [pdf.reserve(), pdf.reserve()];
    const parents = [];
    const rows = tagged.map((ids, row) => {
      const tr = pdf.reserve();
      const cells = ids.map(
        (id) => (parents[id] = pdf.add(`<< /S /${row ? 'TD' : firstType} /P ${tr} /Pg ${page.ref} /K ${id} >>`)),
      );
      return pdf.add(`<< /S /TR /P ${table} /K [${cells.join(' ')}] >>`, tr);
    });
    pdf.add(`<< /S /Table /P ${root} /K [${rows.join(' ')}] >>`, table);
    pdf.add(`<< /Type /StructTreeRoot /K ${table} /ParentTree << /Nums [0 [${parents.join(' ')}]] >> >>`, root);
    pdf.catalog = `/StructTreeRoot ${root} /MarkInfo << /Marked true >>`;
    page.entries = '/StructParents 0';
  });
}

test('tags find a table that nothing else shows', async () => {
  const rows = [
    ['Term', 'Meaning'],
    ['Rule', 'A drawn line'],
  ];
  expect(
    (
      await taggedPage(rows, [
        [0, 1],
        [2, 3],
      ])
    ).tables(),
  ).toMatchObject([{ rows, headerRows: 1 }]);
});

test('tags that the page contradicts are ignored', async () => {
  const rows = [
    ['Item', 'Cost', 'Tax'],
    ['Tea', '1.20', '0.24'],
    ['Jam', '2.50', '0.50'],
    ['Oil', '4.00', '0.80'],
  ];
  const page = await taggedPage(rows, [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
  ]);
  expect(page.tables().map((table) => table.rows)).toEqual([rows]);
});

test('a cell that is empty and has no tag keeps its position', async () => {
  const rows = [
    ['Item', 'Debit', 'Credit'],
    ['Tea', '', '0.24'],
    ['Jam', '2.50', ''],
  ];
  const page = await taggedPage(rows, [
    [0, 1, 2],
    [3, 5],
    [6, 7],
  ]);
  expect(page.tables()).toMatchObject([{ rows, confidence: 0.99 }]);
});

test('a repeated header outside the tags is kept, however deep the padding under it', async () => {
  const header = ['Item', 'Cost'];
  const rows = [
    ['Tea', '1.20'],
    ['Jam', '2.50'],
  ];
  const page = await taggedPage(
    rows,
    [
      [0, 1],
      [2, 3],
    ],
    { firstType: 'TD', untagged: header },
  );
  expect(page.tables()).toMatchObject([{ rows: [header, ...rows], headerRows: 1 }]);
});
