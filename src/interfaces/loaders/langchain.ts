import { BaseDocumentLoader } from '@langchain/core/document_loaders/base';
import { Document } from '@langchain/core/documents';
import type { Source } from '../../api/source.ts';
import { type LoaderOptions, loadDocuments } from './documents.ts';

export type { LoaderOptions };

/** A URL's query and user name may be secrets, and metadata gets stored. */
function getName(source: Source): string | undefined {
  if (source instanceof URL) return `${source.protocol}//${source.host}${source.pathname}`;
  return typeof source === 'string' ? source : undefined;
}

/** Loads a PDF as LangChain.js documents. */
export class PdfquarryLoader extends BaseDocumentLoader {
  readonly #source: Source;
  readonly #options: LoaderOptions;

  constructor(source: Source, options: LoaderOptions = {}) {
    super();
    this.#source = source;
    this.#options = options;
  }

  async load(): Promise<Document[]> {
    const loaded = await loadDocuments(this.#source, this.#options, getName(this.#source));
    return loaded.map(({ text, metadata }) => new Document({ pageContent: text, metadata }));
  }
}
