import { Buffer } from 'node:buffer';

/** Text is searched as the low bytes of its characters. That can give a false find, never a missed one. */
function foldedByte(code: number): number {
  const byte = code & 0xff;
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

/**
 * The table has 64 columns, so that a row of small entries fills two cache lines. Rare characters share columns, which
 * again can only give a false find.
 */
const COLUMN_BITS = 6;
const WIDTH = 1 << COLUMN_BITS;
const OWN_COLUMNS = ` abcdefghijklmnopqrstuvwxyz0123456789:.-_/,'"()[]=#!*<>|`;
/** These are common. */
const LINE_SPACE = [...Buffer.from('\t\n\r')];
/** These are literals on their own, so any other symbol in their column would be found all the time. */
const CROSSES = [...Buffer.from('✕✖✗✘', 'latin1')];
const SHARED_COLUMNS = WIDTH - OWN_COLUMNS.length - 2;
const COLUMN_OF = Uint8Array.from({ length: 256 }, (_, byte) => {
  const own = OWN_COLUMNS.indexOf(String.fromCharCode(foldedByte(byte)));
  const shared = LINE_SPACE.includes(byte) ? 0 : CROSSES.includes(byte) ? 1 : 2 + (byte % SHARED_COLUMNS);
  return own >= 0 ? own : OWN_COLUMNS.length + shared;
});

/** An entry is the next state, with its bits inverted if a literal ends in that state. */
type Table = Int16Array | Int32Array;
const stateOf = (entry: number): number => entry ^ (entry >> 31);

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

/**
 * Finds any number of literals in one pass, ignoring ASCII case: an Aho-Corasick automaton laid out as one table,
 * so that each byte costs a single look-up however many literals there are.
 */
export class LiteralFinder {
  private readonly longest: number;
  private readonly table: Table;
  /** For each state, the positions in the list of the literals that end there. */
  private readonly values: (number[] | undefined)[] = [undefined];

  constructor(literals: readonly string[]) {
    this.longest = literals.reduce((longest, { length }) => Math.max(longest, length), 0);
    const { parents, columns } = this.buildTrie(literals);
    this.table = new (parents.length <= 2 ** 15 ? Int16Array : Int32Array)(parents.length * WIDTH);
    this.fillTable(parents, columns);
  }

  /** Calls `found`, in order, with the offset of each find's last character and the literals that end there. */
  search(text: string, found: (offset: number, literals: readonly number[]) => void): void {
    for (let done = 0; done < text.length; ) {
      const start = Math.max(0, done - this.longest);
      const length = bytes.write(text.slice(start, start + bytes.length), 'latin1');
      for (const lane of this.findsIn(length)) {
        for (let i = 0; i < lane.length; i += 2) {
          const offset = start + (lane[i] as number);
          if (offset >= done) found(offset, this.values[lane[i + 1] as number] as number[]);
        }
      }
      done = start + length;
    }
  }

  private findsIn(byteCount: number): number[][] {
    // Each lane runs on into the next one's part, which needs that many bytes to reach its true state.
    const gap = Math.max(0, byteCount - this.longest) >> 2;
    const length = byteCount - 3 * gap;
    const finds: number[][] = [[], [], [], []];
    states.fill(0);
    for (let from = 0; from < length; from += STEPS) {
      collect(walkLanes(this.table, from, Math.min(length, from + STEPS), gap), gap, length - gap, finds);
    }
    return finds;
  }

  /** Level by level, so that the shallow states, where a search spends its time, lie together. */
  private buildTrie(literals: readonly string[]): { parents: number[]; columns: number[] } {
    const { values } = this;
    const [parents, columns] = [[0], [0]];
    const reached = new Int32Array(literals.length);
    for (let depth = 0; depth < this.longest; depth++) {
      const children = new Map<number, number>();
      for (let value = 0; value < literals.length; value++) {
        const literal = literals[value] as string;
        if (depth >= literal.length) continue;
        const column = COLUMN_OF[literal.charCodeAt(depth) & 0xff] as number;
        const cell = (reached[value] as number) * WIDTH + column;
        let child = children.get(cell);
        if (child === undefined) {
          child = parents.push(reached[value] as number) - 1;
          columns.push(column);
          values.push(undefined);
          children.set(cell, child);
        }
        reached[value] = child;
        if (depth === literal.length - 1) values[child] = (values[child] ?? []).concat(value);
      }
    }
    return { parents, columns };
  }

  /** Each row starts as a copy of the row of its longest proper suffix, which is complete once its level is done. */
  private fillTable(parents: number[], columns: number[]): void {
    const { table, values } = this;
    const fallbacks = new Int32Array(parents.length);
    let copied = 1;
    for (let state = 1; state < parents.length; state++) {
      const parent = parents[state] as number;
      // The first child of a level: the rows of the level above it can now be started.
      if (parent >= copied) {
        for (; copied < state; copied++) copyRow(table, fallbacks[copied] as number, copied);
      }
      const cell = parent * WIDTH + (columns[state] as number);
      const fallback = stateOf(table[cell] as number);
      const inherited = values[fallback];
      if (inherited) values[state] = (values[state] ?? []).concat(inherited);
      fallbacks[state] = fallback;
      table[cell] = values[state] ? ~state : state;
    }
    for (; copied < parents.length; copied++) copyRow(table, fallbacks[copied] as number, copied);
  }
}

function copyRow(table: Table, from: number, to: number): void {
  table.copyWithin(to * WIDTH, from * WIDTH, (from + 1) * WIDTH);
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
