import { PdfError } from '../../model/errors.ts';

export class OutputDirectory {
  readonly #path: string;

  constructor(path: string, _inputPath?: string) {
    this.#path = path;
  }

  async save(name: string, _data: string | Uint8Array): Promise<string> {
    throw new PdfError('IO_ERROR', `cannot write ${this.#path}/${name}: there is no file system here`);
  }
}
