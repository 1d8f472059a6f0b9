import { Buffer } from 'node:buffer';
import { type Automaton, COLUMNS, type Table } from './automaton.js';

/** The inner loop reads a constant of this module faster than an import. */
const { COLUMN_BITS, COLUMN_OF } = COLUMNS;

const LANES = 4;
/** Steps per call of the inner loop. Many short calls get it optimised sooner and more reliably than one long one. */
const STEPS = 1024;
/** What the inner loop writes for a step on which any lane found something: the offset, and each lane's entry. */
const RECORD = 1 + LANES;
/** The text, a part at a time. Reading a constant array is a fifth faster than reading an argument. */
const bytes = Buffer.allocUnsafeSlow(64 * 1024);
const states = new Int32Array(LANES);
const records = new Int32Array(STEPS * RECORD);

/**
 * The inner loop. Each look-up waits for the one before it, so it walks four parts of the text side by side, `gap`
 * bytes apart, from the `states` where they stand. Returns how much of `records` it filled.
 */
function walkLanes(table: Table, from: number, to: number, gap: number): number {
  let a = states[0] as number;
  let b = states[1] as number;
  let c = states[2] as number;
  let d = states[3] as number;
  let filled = 0;
  for (let offset = from; offset < to; offset++) {
    a = table[(a << COLUMN_BITS) | (COLUMN_OF[bytes[offset] as number] as number)] as number;
    b = table[(b << COLUMN_BITS) | (COLUMN_OF[bytes[(offset + gap) | 0] as number] as number)] as number;
    c = table[(c << COLUMN_BITS) | (COLUMN_OF[bytes[(offset + (gap << 1)) | 0] as number] as number)] as number;
    d = table[(d << COLUMN_BITS) | (COLUMN_OF[bytes[(offset + (gap << 1) + gap) | 0] as number] as number)] as number;
    if ((a | b | c | d) >= 0) continue;
    records[filled++] = offset;
    records[filled++] = a;
    records[filled++] = b;
    records[filled++] = c;
    records[filled++] = d;
    a ^= a >> 31;
    b ^= b >> 31;
    c ^= c >> 31;
    d ^= d >> 31;
  }
  states[0] = a;
  states[1] = b;
  states[2] = c;
  states[3] = d;
  return filled;
}

/** Finds any number of literals in one pass, ignoring ASCII case. */
export class LiteralFinder {
  constructor(private readonly automaton: Automaton) {}

  /** Calls `found`, in order, with the offset of each find's last character and the literals that end there. */
  search(text: string, found: (offset: number, literals: readonly number[]) => void): void {
    const { longest, values } = this.automaton;
    for (let done = 0; done < text.length; ) {
      const start = Math.max(0, done - longest);
      const length = bytes.write(text.slice(start, start + bytes.length), 'latin1');
      for (const lane of this.findsIn(length)) {
        for (let i = 0; i < lane.length; i += 2) {
          const offset = start + (lane[i] as number);
          if (offset >= done) found(offset, values[lane[i + 1] as number] as number[]);
        }
      }
      done = start + length;
    }
  }

  private findsIn(byteCount: number): number[][] {
    const { longest, table } = this.automaton;
    // Each lane runs on into the next one's part, which needs that many bytes to reach its true state.
    const gap = Math.max(0, byteCount - longest) >> 2;
    const length = byteCount - 3 * gap;
    const finds: number[][] = [[], [], [], []];
    states.fill(0);
    for (let from = 0; from < length; from += STEPS) {
      collect(walkLanes(table, from, Math.min(length, from + STEPS), gap), gap, length - gap, finds);
    }
    return finds;
  }
}

/** Sorts the records by lane, as pairs of offset and state. A find in the overlap belongs to the lane before. */
function collect(filled: number, gap: number, overlap: number, finds: number[][]): void {
  for (let record = 0; record < filled; record += RECORD) {
    const offset = records[record] as number;
    for (let lane = 0; lane < (offset < overlap ? 1 : LANES); lane++) {
      const entry = records[record + 1 + lane] as number;
      if (entry < 0) finds[lane]?.push(offset + lane * gap, ~entry);
    }
  }
}
