import { writeFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { getErrorMessage, PdfError } from '../../model/errors.ts';

const SQLITE_BUSY = 5;

/** Lets one of two batches that start at the same moment win. */
const BUSY_TIMEOUT_MS = 100;

/**
 * Keeps a second batch out of an output directory until the result is disposed of, or the process ends.
 *
 * Node has no file locking API, but an exclusive SQLite transaction holds an OS lock on its file: `fcntl` on POSIX and
 * `LockFileEx` on Windows. The kernel keeps it while the process is suspended and releases it on any exit, and it
 * needs no PID or clock, which containers do not share. The file stays empty, and is never deleted: a process could
 * otherwise lock a new file while another still holds the old one.
 */
export function acquireLock(path: string): Disposable {
  let database: DatabaseSync | undefined;
  try {
    createIfMissing(path);
    database = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
    // The write fails on a read-only file, for which BEGIN EXCLUSIVE alone takes only a shared lock.
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; PRAGMA user_version = 1');
    return database;
  } catch (error) {
    database?.close();
    const isBusy = Object(error).errcode === SQLITE_BUSY;
    const reason = isBusy ? 'another batch is writing to this directory' : getErrorMessage(error);
    throw new PdfError('IO_ERROR', `cannot lock ${path}: ${reason}`, { cause: error });
  }
}

/** SQLite would create it with mode 0644, which locks out the other users of a group-writable directory. */
function createIfMissing(path: string): void {
  try {
    writeFileSync(path, '', { flag: 'wx' });
  } catch (error) {
    if (Object(error).code !== 'EEXIST') throw error;
  }
}
