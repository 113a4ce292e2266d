import { Document as LangChainDocument } from '@langchain/core/documents';
import { Document, MetadataMode } from '@llamaindex/core/schema';
import { expect, test } from 'vitest';
import { extract, toChunks, toMarkdown } from '../../src/index.ts';
import { PdfquarryLoader } from '../../src/interfaces/loaders/langchain.ts';
import { PdfquarryReader } from '../../src/interfaces/loaders/llamaindex.ts';

const FILE = 'examples/report.pdf';
const result = await extract(FILE);
const load = (options) => new PdfquarryLoader(FILE, options).load();

test('LangChain gets chunks with flat metadata to cite', async () => {
  const [documents, chunks] = [await load({ size: 300 }), toChunks(result, { size: 300 })];
  expect(documents[0]).toBeInstanceOf(LangChainDocument);
  expect(
    documents.map(({ pageContent, metadata }) => [pageContent, metadata.source, JSON.parse(metadata.boxes)]),
  ).toEqual(chunks.map(({ text, boxes }) => [text, FILE, boxes]));
  expect(new Set(documents.flatMap(({ metadata }) => Object.values(metadata).map((value) => typeof value)))).toEqual(
    new Set(['string', 'number']),
  );
});

test('the other modes give pages, blocks or the whole document', async () => {
  expect((await load({ mode: 'pages' })).map(({ metadata }) => metadata.page)).toEqual(
    result.pages.map(({ number }) => number),
  );
  expect((await load({ mode: 'blocks' })).find(({ metadata }) => metadata.kind === 'table').pageContent).toMatch(
    /^(\||<table>)/,
  );
  expect((await load({ mode: 'document' }))[0].pageContent).toBe(toMarkdown(result, { images: false }).trimEnd());
  await expect(load({ mode: 'lines' })).rejects.toThrow(/^mode must be/);
});

test('LlamaIndex embeds the headings but not the boxes', async () => {
  const [first] = await new PdfquarryReader().loadData(FILE);
  expect(first).toBeInstanceOf(Document);
  expect(first.metadata).toMatchObject({ file_name: 'report.pdf', page: 1, boxes: expect.stringContaining('x0') });
  expect(first.getContent(MetadataMode.EMBED)).toContain('headings:');
  expect(first.getContent(MetadataMode.EMBED)).not.toContain('boxes');
});
