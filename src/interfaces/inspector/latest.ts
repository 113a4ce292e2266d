/**
 * Makes a trigger for `task` that never queues up work: any number of calls during a run cause one more run.
 * `isStale` tells the task that such a run is coming.
 */
export function latest(task: (isStale: () => boolean) => Promise<void>): () => void {
  let [running, requested] = [false, false];
  async function runWhileRequested(): Promise<void> {
    running = true;
    while (requested) {
      requested = false;
      await task(() => requested).catch(reportError);
    }
    running = false;
  }
  return () => {
    requested = true;
    if (!running) void runWhileRequested();
  };
}
