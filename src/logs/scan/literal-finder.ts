/** Text is searched as the low bytes of its characters. That can give a false find, never a missed one. */
function foldedByte(code: number): number {
  const byte = code & 0xff;
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

/** A table entry is the offset of the next state's row, with the sign bit set if a literal ends in that state. */
const FOUND = 1 << 31;
const ROW = ~FOUND;

interface Machine {
  table: Int32Array;
  columnOf: Uint8Array;
  rows: Int32Array;
  records: Int32Array;
}

const LANES = 4;
/** Steps per call of the inner loop. Many short calls get it optimised sooner and more reliably than one long one. */
const STEPS = 1024;
/** What the inner loop writes for a step on which any lane found something: the offset, and each lane's row. */
const RECORD = 1 + LANES;

/**
 * The inner loop. Each look-up waits for the one before it, so it walks four parts of the text side by side, `gap`
 * bytes apart, from the `rows` where they stand. Returns how much of `records` it filled.
 */
function walkLanes(
  { table, columnOf, rows, records }: Machine,
  bytes: Uint8Array,
  from: number,
  to: number,
  gap: number,
): number {
  let a = rows[0] as number;
  let b = rows[1] as number;
  let c = rows[2] as number;
  let d = rows[3] as number;
  let filled = 0;
  for (let offset = from; offset < to; offset++) {
    a = table[a + (columnOf[bytes[offset] as number] as number)] as number;
    b = table[b + (columnOf[bytes[offset + gap] as number] as number)] as number;
    c = table[c + (columnOf[bytes[offset + 2 * gap] as number] as number)] as number;
    d = table[d + (columnOf[bytes[offset + 3 * gap] as number] as number)] as number;
    if ((a | b | c | d) >= 0) continue;
    records[filled++] = offset;
    records[filled++] = a;
    records[filled++] = b;
    records[filled++] = c;
    records[filled++] = d;
    a &= ROW;
    b &= ROW;
    c &= ROW;
    d &= ROW;
  }
  rows[0] = a;
  rows[1] = b;
  rows[2] = c;
  rows[3] = d;
  return filled;
}

/**
 * Finds any number of literals in one pass, ignoring ASCII case: an Aho-Corasick automaton laid out as one table,
 * so that each byte costs a single look-up however many literals there are.
 */
export class LiteralFinder {
  private readonly columnOf = new Uint8Array(256);
  private readonly width: number;
  private readonly longest: number = 0;
  private readonly rows = new Int32Array(LANES);
  private readonly records = new Int32Array(STEPS * RECORD);
  private readonly table: Int32Array;
  /** For each state, the positions in the list of the literals that end there. */
  private readonly values: (number[] | undefined)[] = [];

  constructor(literals: readonly string[]) {
    let width = 1;
    let maxStates = 1;
    for (const literal of literals) {
      maxStates += literal.length;
      this.longest = Math.max(this.longest, literal.length);
      for (let i = 0; i < literal.length; i++) this.columnOf[foldedByte(literal.charCodeAt(i))] ||= width++;
    }
    this.columnOf.copyWithin(65, 97, 123);
    this.width = width;
    this.table = new Int32Array(maxStates * width);
    this.addFallbacks(this.buildTrie(literals));
  }

  /** Calls `found`, in order, with the offset of each find's last byte and the literals that end there. */
  search(bytes: Uint8Array, found: (offset: number, literals: readonly number[]) => void): void {
    const { table, columnOf, rows, records } = this;
    const machine = { table, columnOf, rows: rows.fill(0), records };
    // Each lane runs on into the next one's part, which needs that many bytes to reach its true state.
    const gap = Math.max(0, bytes.length - this.longest) >> 2;
    const length = bytes.length - 3 * gap;
    const finds: number[][] = [[], [], [], []];
    for (let from = 0; from < length; from += STEPS) {
      this.collect(walkLanes(machine, bytes, from, Math.min(length, from + STEPS), gap), gap, length - gap, finds);
    }
    for (const lane of finds) {
      for (let i = 0; i < lane.length; i += 2) found(lane[i] as number, this.values[lane[i + 1] as number] as number[]);
    }
  }

  /** Sorts the records by lane, as pairs of offset and state. A find in the overlap belongs to the lane before. */
  private collect(filled: number, gap: number, overlap: number, finds: number[][]): void {
    for (let record = 0; record < filled; record += RECORD) {
      const offset = this.records[record] as number;
      for (let lane = 0; lane < (offset < overlap ? 1 : LANES); lane++) {
        const entry = this.records[record + 1 + lane] as number;
        if (entry < 0) finds[lane]?.push(offset + lane * gap, (entry & ROW) / this.width);
      }
    }
  }

  /** Returns each state's children as pairs of column and state. */
  private buildTrie(literals: readonly string[]): number[][] {
    const { table, width, values } = this;
    const children: number[][] = [[]];
    values.push(undefined);
    for (const [value, literal] of literals.entries()) {
      let state = 0;
      for (let i = 0; i < literal.length; i++) {
        const column = this.columnOf[literal.charCodeAt(i) & 0xff] as number;
        const cell = state * width + column;
        if (table[cell] === 0) {
          table[cell] = children.length;
          children[state]?.push(column, children.length);
          children.push([]);
          values.push(undefined);
        }
        state = table[cell] as number;
      }
      values[state] = [...(values[state] ?? []), value];
    }
    return children;
  }

  /** Breadth first, each row starts as a copy of the row of its longest proper suffix. */
  private addFallbacks(children: number[][]): void {
    const { table, width, values } = this;
    const fallbacks = new Int32Array(children.length);
    const queue = [0];
    for (const state of queue) {
      const row = state * width;
      const fallbackRow = (fallbacks[state] as number) * width;
      if (state > 0) table.copyWithin(row, fallbackRow, fallbackRow + width);
      const edges = children[state] as number[];
      for (let i = 0; i < edges.length; i += 2) {
        const cell = row + (edges[i] as number);
        const child = edges[i + 1] as number;
        const fallback = state === 0 ? 0 : ((table[cell] as number) & ROW) / width;
        const inherited = values[fallback];
        if (inherited) values[child] = [...(values[child] ?? []), ...inherited];
        fallbacks[child] = fallback;
        table[cell] = (child * width) | (values[child] ? FOUND : 0);
        queue.push(child);
      }
    }
  }
}
