// Builds a reader for one kind of form from the parts behind `pairs`: node examples/read-form-by-font.mjs
import { inferColumns, matchLabels, mergeWords, open } from 'pdfquarry';

const pdf = await open(new URL('levy-form.pdf', import.meta.url));
const page = await pdf.page(1);

// The values were typed in the page's only monospaced font.
console.table(page.fonts(), ['font', 'size', 'count', 'sample']);
const { font } = page.fonts().find(({ monospace }) => monospace);

const printed = page.filter((char) => char.font !== font);
const values = mergeWords(page.filter({ font }).words(), { xGap: 15 });
const labels = mergeWords(printed.words(), { xGap: 6 });
const labelled = matchLabels(values, labels);
console.table(labelled, ['label', 'text']);

// The payments are the values whose label repeats down a column.
for (const column of inferColumns(labelled, { maxGap: 25 })) {
  console.log(
    column[0].columnLabel,
    column.map(({ text }) => text),
  );
}
await pdf.close();
