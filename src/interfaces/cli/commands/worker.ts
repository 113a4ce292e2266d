import { type Command, Option } from 'commander';
import { WORKER_OPTIONS } from '../../../model/options/services.ts';
import { startWorker, type WorkerOptions } from '../../queue/worker.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { waitForStopSignal } from '../signals.ts';
import { printNote } from '../terminal.ts';

export function define(command: Command): void {
  command.addOption(new Option('--queue <url>', 'a redis:// URL').env('PDFQUARRY_QUEUE').makeOptionMandatory());
  addFlags(command, WORKER_OPTIONS).action(async (flags: { queue: string }) => {
    const worker = await startWorker({
      ...readFlags<WorkerOptions>(flags, WORKER_OPTIONS),
      url: flags.queue,
      onError: (error) => printNote(error.message),
    });
    const stopped = waitForStopSignal();
    printNote('waiting for jobs');
    await stopped;
    await worker.close();
  });
}
