import { Document, FileReader } from '@llamaindex/core/schema';
import { type LoaderOptions, loadDocuments } from './documents.ts';

export type { LoaderOptions };

/** LlamaIndex puts metadata into the text that it embeds and prompts with. These would only be noise there. */
const BOOKKEEPING = ['boxes', 'chunk', 'tokens', 'complexity', 'pageCount', 'warnings', 'pageWarnings', 'diagnostics'];

/** Reads a PDF as LlamaIndex.TS documents. */
export class PdfquarryReader extends FileReader<Document> {
  readonly #options: LoaderOptions;

  constructor(options: LoaderOptions = {}) {
    super();
    this.#options = options;
  }

  async loadDataAsContent(content: Uint8Array, filename?: string): Promise<Document[]> {
    const loaded = await loadDocuments(content, this.#options, filename);
    return loaded.map(
      (fields) =>
        new Document({
          ...fields,
          excludedEmbedMetadataKeys: [...BOOKKEEPING],
          excludedLlmMetadataKeys: [...BOOKKEEPING],
        }),
    );
  }
}
