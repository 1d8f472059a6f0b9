import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';

const LONGEST_TURN_MS = 4;
/** To accept it, read it and store it. With a long step in each, it would not be answered in 100 ms. */
const TURNS_OF_A_WEBHOOK = 3;

let turnBegan: number | null = null;

/** Tasks that resumed together would fill one turn with a long step of each. */
const inLine = pLimit(1);

async function letAWebhookPass(): Promise<void> {
  for (let turn = 0; turn < TURNS_OF_A_WEBHOOK; turn++) await nextTurn();
}

/** Lets the event loop turn if this turn has been long. Awaiting a settled promise does not. */
export async function giveWay(): Promise<void> {
  if (turnBegan !== null && performance.now() - turnBegan >= LONGEST_TURN_MS) await inLine(letAWebhookPass);
  if (turnBegan !== null) return;
  turnBegan = performance.now();
  setImmediate(() => {
    turnBegan = null;
  });
}

/** For the work that the rest gives way to: its next query does not wait, however long this turn has been. */
export function takeRightOfWay(): void {
  turnBegan &&= performance.now();
}
