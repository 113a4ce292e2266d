// Drives the worker script of tesseract.js. Its createWorker cannot be stopped while it starts, prints, leaks its
// thread after a failed start, and takes languages from one directory only. No import names it, so bundlers pass it by.
import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Page } from 'tesseract.js';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import type { GreyImage, OcrRequest, OcrWord, TesseractEngine } from '../../model/ocr.ts';

export const OCR_REMEDY = 'install it with: npm install tesseract.js @tesseract.js-data/eng';

const WORKER_SCRIPT = 'tesseract.js/src/worker-script/node/index.js';
const LSTM_ONLY = 1;
const IDLE_TIMEOUT_MS = 10_000;

/** Looks beside this package, then in the project that is running. */
function resolveModule(specifier: string): string | undefined {
  for (const base of [import.meta.url, resolve('index.js')]) {
    try {
      return createRequire(base).resolve(specifier);
    } catch {}
  }
}

function findLanguageFile(code: string, directory: string | undefined): string | undefined {
  const own = directory ? [join(directory, `${code}.traineddata`), join(directory, `${code}.traineddata.gz`)] : [];
  return own.find(existsSync) ?? resolveModule(`@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`);
}

export function checkLanguagePath(languagePath: string | undefined): void {
  if (languagePath === undefined || (existsSync(languagePath) && statSync(languagePath).isDirectory())) return;
  throw new PdfError('BAD_OPTION', `the OCR language path ${languagePath} is not a directory`);
}

/** Null when tesseract.js or English is not installed. Any other missing language was asked for, and is an error. */
export function loadInstalledEngine(languages: readonly string[], languagePath?: string): TesseractEngine | null {
  checkLanguagePath(languagePath);
  const script = resolveModule(WORKER_SCRIPT);
  if (!script) return null;
  const files = new Map<string, string>();
  for (const code of languages) {
    const file = findLanguageFile(code, languagePath);
    if (file) files.set(code, file);
    else if (code === 'eng') return null;
    else
      throw new PdfError('BAD_OPTION', `the OCR language ${code} is missing: npm install @tesseract.js-data/${code}`);
  }
  return (image, request, mode) => enqueue(() => recognizeImage(script, files, image, request, mode));
}

let queue: Promise<unknown> = Promise.resolve();
let thread: Thread | undefined;

/** Runs one recognition at a time in each thread that loads this module. */
function enqueue<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

async function recognizeImage(
  script: string,
  files: Map<string, string>,
  image: GreyImage,
  request: OcrRequest,
  mode: string,
) {
  const { signal, dpi, languages } = request;
  signal.throwIfAborted();
  const key = [...files.values()].join('\n');
  if (thread?.key !== key) thread?.stop();
  const warm = thread?.stopped === false ? thread : undefined;
  const current = warm ?? new Thread(script, key);
  thread = current;
  const stop = (): void => current.stop();
  signal.addEventListener('abort', stop);
  try {
    if (!warm) await loadLanguages(current, files);
    return await readImage(current, image, dpi, mode);
  } catch (cause) {
    stop();
    throw new PdfError('IO_ERROR', `Tesseract failed with ${languages.join('+')}: ${getErrorMessage(cause)}`, {
      cause,
    });
  } finally {
    signal.removeEventListener('abort', stop);
    current.markIdle();
  }
}

async function loadLanguages(thread: Thread, files: Map<string, string>): Promise<void> {
  // On Node, tesseract.js compares `lstmOnly` with engine mode numbers, so `true` would load the full core.
  await thread.sendRequest('load', { options: { lstmOnly: LSTM_ONLY } });
  const initialize = (langs: string) =>
    thread.sendRequest('initialize', { langs, oem: LSTM_ONLY, config: { debug_file: '/dev/null' } });
  // Initialization succeeds if any one of its languages loads, so each is first initialized alone.
  for (const [code, file] of files) {
    try {
      const langs = [{ code, data: await readFile(file) }];
      await thread.sendRequest('loadLanguage', { langs, options: { cacheMethod: 'none' } });
      await initialize(code);
    } catch (cause) {
      throw new Error(`cannot load ${file}: ${getErrorMessage(cause)}`, { cause });
    }
  }
  if (files.size > 1) await initialize([...files.keys()].join('+'));
}

async function readImage(thread: Thread, { width, height, data }: GreyImage, dpi: number, mode: string) {
  const image = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
  const options = {
    tessedit_pageseg_mode: mode,
    user_defined_dpi: String(Math.round(dpi)),
    textord_tabfind_vertical_text: '0',
  };
  return collectLines(
    await thread.sendRequest<Page>('recognize', { image, options, output: { text: false, blocks: true } }),
  );
}

function collectLines({ blocks }: Page): OcrWord[][] {
  const lines = (blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  return lines.map(({ words }) =>
    words.map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => ({
      text,
      confidence: confidence / 100,
      x0,
      top: y0,
      x1,
      bottom: y1,
    })),
  );
}

/** Keeps the process alive only while it works, and ends itself when it has been idle for a while. */
class Thread {
  readonly key: string;
  stopped = false;
  readonly #worker: Worker;
  #pending: { resolve(data: unknown): void; reject(reason: unknown): void } | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(script: string, key: string) {
    this.key = key;
    this.#worker = new Worker(script, { execArgv: [], stdout: true, stderr: true })
      .on('message', ({ status, data }) => {
        if (status === 'resolve') this.#pending?.resolve(data);
        if (status === 'reject') this.#pending?.reject(data);
      })
      .on('error', (error) => this.stop(error))
      .on('exit', () => this.stop());
  }

  sendRequest<T>(action: string, payload: object): Promise<T> {
    clearTimeout(this.#idle);
    return new Promise((resolve, reject) => {
      if (this.stopped) throw new Error(`the Tesseract worker terminated before ${action} started`);
      this.#pending = { resolve, reject };
      this.#worker.ref();
      this.#worker.postMessage({ action, payload });
    });
  }

  markIdle(): void {
    this.#worker.unref();
    this.#idle = setTimeout(() => this.stop(), IDLE_TIMEOUT_MS).unref();
  }

  stop(reason: unknown = new Error('the Tesseract worker terminated')): void {
    this.stopped = true;
    this.#pending?.reject(reason);
    void this.#worker.terminate();
  }
}
