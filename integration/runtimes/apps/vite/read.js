import { extract, open, toMarkdown } from 'pdfquarry';

export async function read(file, password) {
  const pdf = await open(file, { password });
  const page = await pdf.page(1);
  const [text, tables] = [page.text(), page.tables().map((table) => table.rows)];
  await pdf.close();
  return { text, tables, markdown: toMarkdown(await extract(file, { password })) };
}
