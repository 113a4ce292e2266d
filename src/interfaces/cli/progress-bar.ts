import progress from 'cli-progress';
import { printNote } from './terminal.ts';

/** A count of files on stderr, if that is a terminal. */
export class ProgressBar {
  #bar: progress.SingleBar | undefined;

  update(done: number, total: number): void {
    if (!this.#bar && process.stderr.isTTY) {
      const format = '{bar} {value}/{total} files, {eta_formatted} left';
      // With `linewrap` the bar leaves the terminal's own settings alone, so a kill leaves nothing to restore.
      const settings = { format, clearOnComplete: true, linewrap: true, etaBuffer: 200, forceRedraw: true };
      this.#bar = new progress.SingleBar(settings, progress.Presets.shades_classic);
      this.#bar.start(total, done);
    }
    this.#bar?.update(done);
  }

  /** Prints `message` above the bar. */
  printNote(message: string): void {
    if (this.#bar) process.stderr.write('\r\x1b[K');
    printNote(message);
  }

  stop(): void {
    this.#bar?.stop();
  }
}
