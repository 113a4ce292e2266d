// The inspector's entry point: the ways in which a file arrives, and opening it.
import { PdfError } from '../../model/errors.ts';
import { type AnalysisWorker, startAnalysisWorker } from './analysis/client.ts';
import { find } from './dom.ts';
import { hideFailure, showFailure } from './failure.ts';
import type { OpenFile } from './open-file.ts';
import { askPassword, dismissPassword } from './password.ts';
import { Workspace } from './workspace.ts';

const picker = find<HTMLInputElement>(document, '#file');
const openingNote = find(document, '#opening');
let opening: AnalysisWorker | undefined;
let workspace: Workspace | undefined;

/** What is on show stays until the new file has opened. `path` is given for the file that the command serves. */
async function showFile(file: File, path?: string): Promise<void> {
  opening?.terminate();
  dismissPassword();
  const worker = startAnalysisWorker();
  opening = worker;
  hideFailure();
  find(openingNote, '#opening-name').textContent = `Opening ${file.name}`;
  try {
    const unlocked = await unlockFile(worker, file);
    if (!unlocked) return;
    opening = undefined;
    workspace?.close();
    find(document, '#welcome').hidden = true;
    document.title = `${file.name} · pdfquarry`;
    // The history entry keeps a reference to a chosen file, so a reload opens it again without a stored copy.
    history.replaceState(path === undefined ? { file } : null, '');
    workspace = new Workspace({
      ...worker,
      ...unlocked,
      name: file.name,
      path: path ?? file.name,
      byteCount: file.size,
    });
  } finally {
    if (opening === worker) worker.terminate();
  }
}

async function unlockFile(
  worker: AnalysisWorker,
  file: File,
  password?: string,
): Promise<Pick<OpenFile, 'pageCount' | 'needsPassword'> | undefined> {
  try {
    openingNote.hidden = false;
    const pageCount = await Promise.race([worker.analysis.open(file, password), worker.failure]).finally(() => {
      openingNote.hidden = true;
    });
    void worker.failure.catch(showFailure);
    return { pageCount, needsPassword: password !== undefined };
  } catch (error) {
    if (!(error instanceof PdfError && error.code.startsWith('PASSWORD_'))) throw error;
    const entered = await askPassword(file.name, password !== undefined);
    return entered === undefined ? undefined : unlockFile(worker, file, entered);
  }
}

async function fetchFile(url: string, name: string): Promise<File> {
  const response = await fetch(url);
  if (!response.ok) throw new PdfError('FILE_NOT_FOUND', `cannot load ${name}`);
  return new File([await response.blob()], name);
}

/** Opens the file that was on show before a reload, or else the one that `pdfquarry inspect FILE` serves. */
async function showInitialFile(): Promise<void> {
  const previous: unknown = history.state?.file;
  if (previous instanceof File) {
    await previous
      .slice(0, 1)
      .bytes()
      .catch(() => {
        throw new PdfError('FILE_NOT_FOUND', `choose ${previous.name} again; your work on it is kept`);
      });
    return showFile(previous);
  }
  // The command serves the file as `document`, and gives its path in the address.
  const path = new URLSearchParams(location.search).get('file');
  if (path) await showFile(await fetchFile('document', path.replace(/^.*[/\\]/s, '')), path);
}

function acceptDrops(): void {
  const { classList } = document.body;
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    classList.remove('dropping');
    if (!file) return;
    event.preventDefault();
    void showFile(file);
  });
}

// Whatever fails, wherever it does, is shown in one place.
addEventListener('error', (event) => event.error && showFailure(event.error));
addEventListener('unhandledrejection', (event) => showFailure(event.reason));
find(document, '#failure-close').onclick = hideFailure;

acceptDrops();
addEventListener('keydown', (event) => workspace?.handleKey(event));
addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.matches('[data-choose-file]')) picker.click();
});
picker.onchange = () => {
  const file = picker.files?.[0];
  // Emptied, so that choosing the same file again is a change too.
  picker.value = '';
  if (file) void showFile(file);
};
find(document, '#sample').onclick = async () => showFile(await fetchFile('report.pdf', 'report.pdf'));

void showInitialFile();
