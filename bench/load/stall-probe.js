// Imported into `serve`. Writes down each time that its event loop was held, by the main thread's own CPU time, which
// other work on the machine does not add to. Where there is no /proc, by the clock.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const SCHEDULER = '/proc/thread-self/schedstat';
const spent = existsSync(SCHEDULER)
  ? () => Number.parseInt(readFileSync(SCHEDULER, 'latin1'), 10) / 1e6
  : () => performance.now();

if (isMainThread) {
  let last = spent();
  setInterval(() => {
    const now = spent();
    if (now - last >= 5) appendFileSync(process.env.STALLS_FILE, `${Math.round(now - last)}\n`);
    last = now;
  }, 2).unref();
}
