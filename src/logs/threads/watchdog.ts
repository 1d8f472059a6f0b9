import { createContext, Script } from 'node:vm';
import type { Watchdog } from '../scan/scanner.js';

/** Matching one page of a log takes a few milliseconds. */
const TIME_LIMIT_MS = 500;

/** A script's timeout is the one thing that stops a regular expression midway and lets the thread carry on. */
export function createWatchdog(): Watchdog {
  const context = createContext({ work: null });
  const script = new Script('work()');
  return (work) => {
    context.work = work;
    try {
      script.runInContext(context, { timeout: TIME_LIMIT_MS });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
      throw error;
    } finally {
      context.work = null;
    }
  };
}
