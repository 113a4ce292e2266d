// Reads a form that has no fields, only print: node examples/read-flat-form.mjs [FILE]
import { open } from 'pdfquarry';

const pdf = await open(process.argv[2] ?? new URL('inspection-form.pdf', import.meta.url));
for await (const page of pdf.pages()) {
  for (const { label, value } of page.pairs()) console.log(`${label} = ${value}`);
  for (const { group, label, checked } of page.checkboxes()) {
    console.log(`${checked ? '☒' : '☐'} ${label}${group ? ` (${group})` : ''}`);
  }
}
await pdf.close();
