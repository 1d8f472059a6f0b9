import { constants, getPriority, setPriority } from 'node:os';

/** Lets the server's thread go before the calling one. Only on Linux does a thread have a priority of its own. */
export function runInBackground(): void {
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
