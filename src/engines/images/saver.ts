import type { OutputDirectory } from '#platform/output';
import { PageImage } from './index.ts';

/** Of the file's SHA-256. */
const NAME_DIGITS = 16;

/**
 * Writes each distinct image once into a directory. Files are named by their content, so several documents can share
 * a directory, and nothing from a PDF reaches a file name.
 */
export class ImageSaver {
  readonly folder: string;
  readonly #inputPath: string | undefined;
  readonly #namesByImage = new WeakMap<object, string>();
  readonly #namesByDigest = new Map<string, Promise<string>>();
  readonly #entries: object[] = [];

  /** Given `inputPath`, the path of the PDF, it replaces the manifest that it wrote earlier for that PDF. */
  constructor(folder: string, inputPath?: string) {
    this.folder = folder;
    this.#inputPath = inputPath;
  }

  /** Resolves to the file's name within the directory. */
  async save(image: PageImage): Promise<string> {
    const identity = PageImage.getIdentity(image);
    const file = this.#namesByImage.get(identity) ?? (await this.#writeImage(image));
    this.#namesByImage.set(identity, file);
    this.#entries.push({ ...image, sha256: await image.sha256(), file });
    return file;
  }

  /** Writes an entry for each call of `save`. Resolves to `manifest.json`, or a numbered name if that is taken. */
  async writeManifest(): Promise<string> {
    const manifest = { files: this.#namesByDigest.size, images: this.#entries };
    const directory = await this.#openDirectory(this.#inputPath);
    return directory.save('manifest.json', `${JSON.stringify(manifest, null, 2)}\n`);
  }

  async #writeImage(image: PageImage): Promise<string> {
    const { data, extension } = await image.file();
    const digest = await (await import('./data.ts')).sha256(data);
    const name = `image-${digest.slice(0, NAME_DIGITS)}.${extension}`;
    return this.#namesByDigest.getOrInsertComputed(digest, () =>
      this.#openDirectory().then((output) => output.save(name, data)),
    );
  }

  async #openDirectory(inputPath?: string): Promise<OutputDirectory> {
    return new (await import('#platform/output')).OutputDirectory(this.folder, inputPath);
  }
}
