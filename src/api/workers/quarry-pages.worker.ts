// A worker thread. Any failure ends it, and the calling thread then does what is left.
import { onAssignment, openShared } from '#platform/threads';
import { Budget } from '../../model/limits.ts';
import type { OpenOptions } from '../document.ts';
import { OpenDocument } from '../open-document.ts';
import { PAGE_TASKS, type PageTasks } from '../page-tasks.ts';
import { pack } from './packing.ts';
import { TaskCounter } from './task-counter.ts';
import type { Assignment, Reply } from './worker-pool.ts';

onAssignment<Assignment, Reply>(async ({ task, options, numbers, file, counterCells }, reply) => {
  const budget = new Budget((options as OpenOptions).limits);
  const document = await OpenDocument.open(openShared(file), options, budget);
  const run = PAGE_TASKS[task as keyof PageTasks];
  const { warnings } = document.engines;
  const shared = new TaskCounter(counterCells);
  let warningsSent = warnings.length;
  for (let index = shared.waitAndClaim(numbers.length); index !== null; index = shared.waitAndClaim(numbers.length)) {
    const value = pack(await run(document, numbers[index], options));
    reply({ index, value, warnings: warnings.slice(warningsSent) }, [value.tape.buffer as ArrayBuffer]);
    warningsSent = warnings.length;
  }
  await document.close();
});
