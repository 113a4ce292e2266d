// What is timed.
//   library   gets the package and the bytes
//   cli       the command, then the arguments after the file
//   batch     the format, then further arguments
//   server    the route and its query
//   peers     the jobs in time-node.mjs and time-python.py that do the same work, or the nearest to it
//   input     how inputs.mjs derives the files: `maxPageCount`, `sample`, `isEncrypted` and `isScanned`

const readEachPage =
  (read, options) =>
  async ({ open }, bytes) => {
    const pdf = await open(bytes, options);
    for await (const page of pdf.pages()) await read(page);
    await pdf.close();
  };
const extractAndWrite =
  (write, ocr = false) =>
  async (quarry, bytes) =>
    write(quarry, await quarry.extract(bytes, { ocr }));
const writeMarkdown = ({ toMarkdown }, result) => toMarkdown(result);

/** A format that the CLI, a batch and the server all have under one name. */
const describeFormat = (format) => ({
  cli: [format, '--no-ocr'],
  batch: [format, '--no-ocr'],
  server: `${format}?ocr=false`,
});

/** For slow features, and those with slow peers. */
const FIRST_PAGES = { maxPageCount: 14 };
const MARKDOWN_PEERS = ['pdf-inspector markdown', 'liteparse markdown'];
const RANKED_QUERY = 'how to read data from a file';

const text = { library: readEachPage((page) => page.text()), ...describeFormat('text') };
const markdown = { library: extractAndWrite(writeMarkdown), ...describeFormat('markdown'), peers: MARKDOWN_PEERS };

export const FEATURES = {
  open: { library: async ({ open }, bytes) => (await open(bytes)).close(), cli: ['info'], peers: ['pdfium open'] },
  chars: { library: readEachPage((page) => page.chars()), input: FIRST_PAGES, peers: ['pdfium chars'] },
  words: { library: readEachPage((page) => page.words()), peers: ['liteparse positions', 'pdf-inspector positions'] },
  text: { ...text, peers: ['pdfium text', 'pdf-inspector text'] },
  search: {
    library: readEachPage((page) => page.search('the')),
    cli: ['search', 'the', '--no-ocr'],
    server: 'search?query=the&ocr=false',
    peers: ['pdfium search'],
  },
  'ranked-search': {
    library: extractAndWrite(async (quarry, result) => (await quarry.createSearchIndex(result)).search(RANKED_QUERY)),
    cli: ['search', RANKED_QUERY, '--ranked', '--no-ocr'],
    peers: MARKDOWN_PEERS,
  },
  tables: {
    library: readEachPage((page) => page.tables()),
    ...describeFormat('tables'),
    input: FIRST_PAGES,
    peers: ['pdfplumber tables'],
  },
  blocks: { library: readEachPage((page) => page.blocks()), peers: MARKDOWN_PEERS },
  markdown,
  formulas: { ...markdown, input: { sample: 'paper.pdf', maxPageCount: 200 } },
  chunks: {
    library: extractAndWrite(({ toChunks }, result) => toChunks(result)),
    ...describeFormat('chunks'),
    peers: MARKDOWN_PEERS,
  },
  json: {
    library: extractAndWrite((_, result) => JSON.stringify(result)),
    ...describeFormat('json'),
    peers: ['liteparse json'],
  },
  records: {
    library: ({ extractRecords }, bytes) => extractRecords(bytes, 'invoice', { ocr: false }),
    cli: ['records', '--template', 'invoice', '--no-ocr'],
    batch: ['records', '--template', 'invoice', '--no-ocr'],
    server: 'records?template=invoice&ocr=false',
    input: { sample: 'invoice.pdf', maxPageCount: 200 },
    peers: MARKDOWN_PEERS,
  },
  pairs: { library: readEachPage((page) => page.pairs()), input: FIRST_PAGES, peers: ['pdfplumber chars'] },
  images: { library: readEachPage((page) => page.images()), cli: ['images'], peers: ['pdfium images'] },
  render: {
    library: readEachPage((page) => page.render({ scale: 2, format: 'rgba' })),
    input: FIRST_PAGES,
    peers: ['pdfium render'],
  },
  png: {
    library: readEachPage((page) => page.render({ dpi: 150, format: 'png' })),
    cli: ['render', '--dpi', '150'],
    server: 'image?dpi=150',
    input: { maxPageCount: 1 },
    peers: ['liteparse png'],
  },
  ocr: {
    library: extractAndWrite(writeMarkdown, true),
    cli: ['markdown'],
    batch: ['markdown'],
    server: 'markdown',
    input: { isScanned: true, maxPageCount: 1 },
    peers: ['liteparse ocr'],
  },
  encrypted: { ...text, input: { isEncrypted: true }, peers: ['pdfium text'] },
  'pdfium-pages': {
    library: readEachPage((page) => page.text(), { engine: 'pdfium' }),
    cli: ['text', '--no-ocr', '--engine', 'pdfium'],
    peers: ['pdfium text'],
  },
};
