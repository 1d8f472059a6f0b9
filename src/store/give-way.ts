import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Steps } from '../model/steps.js';

/** A webhook takes about three turns of the event loop, and is to be answered in 100 ms. */
const LONGEST_TURN_MS = 8;

let turnBegan: number | null = null;

/** Waits for the next turn of the event loop if this one has been long. Awaiting a settled promise does not. */
export async function giveWay(): Promise<void> {
  if (turnBegan !== null && performance.now() - turnBegan >= LONGEST_TURN_MS) await nextTurn();
  if (turnBegan !== null) return;
  turnBegan = performance.now();
  setImmediate(() => {
    turnBegan = null;
  });
}

export async function stepThrough<Result>(steps: Steps<Result>): Promise<Result> {
  await giveWay();
  for (;;) {
    const { done, value } = steps.next();
    await giveWay();
    if (done) return value;
  }
}
