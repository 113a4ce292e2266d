// What a converter process does: it converts the tasks that its parent sends, one at a time.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Conversion, type Progress, type Task } from './convert.ts';
import type { Message } from './converter.ts';
import { toFailure } from './failure.ts';

// Only another thread can act while this one is stuck. Resident memory counts buffers and WebAssembly too.
const WATCHDOG = `
  const { limit, parent } = require('node:worker_threads').workerData;
  setInterval(() => {
    const overLimit = process.memoryUsage.rss() > limit;
    if (overLimit) require('node:fs').writeSync(2, 'out of memory');
    if (overLimit || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  }, 50);`;

const PROGRESS_INTERVAL_MS = 100;

const send = (message: Message | Progress): void => void process.send?.(message, () => {});
const getBytes = (data: string | Uint8Array): Uint8Array => (typeof data === 'string' ? Buffer.from(data) : data);

/** Sends the parts of a streamed output, and resolves to the task's last message. */
async function convert(task: Task): Promise<Message> {
  let lastReportTime = -Infinity;
  const conversion = new Conversion(task, (progress) => {
    if (!task.reportsProgress || performance.now() - lastReportTime < PROGRESS_INTERVAL_MS) return;
    lastReportTime = performance.now();
    send(progress);
  });
  const output = await conversion.output();
  const { summary } = conversion;
  if (typeof output === 'string' || output instanceof Uint8Array) return { data: getBytes(output), summary };
  for await (const chunk of output) {
    send({ data: getBytes(chunk) });
    await once(process, 'message');
  }
  return { data: new Uint8Array(), summary };
}

/** The parent may kill this process once it has a task's last message, so `onTaskEnd` is called before that is sent. */
export function serveTasks(maxResidentBytes: number, onTaskEnd: () => void): void {
  new Worker(WATCHDOG, { eval: true, workerData: { limit: maxResidentBytes, parent: process.ppid } }).unref();
  // These reach a whole process group. The parent decides whether running tasks are finished.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('disconnect', () => process.exit());
  process.on('message', async (task: Task | 'more') => {
    if (task === 'more') return;
    const lastMessage = await convert(task).catch((error) => ({ failure: toFailure(error) }));
    onTaskEnd();
    send(lastMessage);
  });
}
