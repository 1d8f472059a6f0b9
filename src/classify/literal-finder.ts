/** Text is searched as the low bytes of its characters. That can give a false find, never a missed one. */
function foldedByte(code: number): number {
  const byte = code & 0xff;
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

function note(finds: number[], offset: number, negatedRow: number): number {
  const row = -negatedRow | 0;
  finds.push(offset, row);
  return row;
}

/**
 * Finds any number of literals in one pass, ignoring ASCII case: an Aho-Corasick automaton laid out as one table,
 * so that each byte costs a single look-up however many literals there are.
 */
export class LiteralFinder {
  private readonly columnOf = new Uint8Array(256);
  private readonly width: number;
  private readonly longest: number = 0;
  /** The offset of the next state's row, negated if a literal ends there. */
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
    const quarter = bytes.length >> 2;
    const lanes = this.walkQuarters(bytes, quarter);
    const rest: number[] = [];
    this.walk(bytes, 4 * quarter, bytes.length, rest);
    for (const finds of [...lanes, rest]) {
      for (let i = 0; i < finds.length; i += 2) {
        found(finds[i] as number, this.values[(finds[i + 1] as number) / this.width] as number[]);
      }
    }
  }

  /** Adds the offset and row of each find in `[from, to)` to `finds`, and returns the last row. */
  private walk(bytes: Uint8Array, from: number, to: number, finds: number[]): number {
    let row = 0;
    for (let offset = Math.max(0, from - this.longest); offset < to; offset++) {
      const next = this.table[row + (this.columnOf[bytes[offset] as number] as number)] as number;
      row = Math.abs(next);
      if (next < 0 && offset >= from) finds.push(offset, row);
    }
    return row;
  }

  /** Each look-up waits for the one before it, so four independent walks side by side take little longer than one. */
  private walkQuarters(bytes: Uint8Array, quarter: number): number[][] {
    const { table, columnOf } = this;
    const [findsA, findsB, findsC, findsD]: [number[], number[], number[], number[]] = [[], [], [], []];
    let a = 0;
    let b = this.walk(bytes, quarter, quarter, []) | 0;
    let c = this.walk(bytes, 2 * quarter, 2 * quarter, []) | 0;
    let d = this.walk(bytes, 3 * quarter, 3 * quarter, []) | 0;
    for (let offset = 0; offset < quarter; offset++) {
      a = table[a + (columnOf[bytes[offset] as number] as number)] as number;
      b = table[b + (columnOf[bytes[offset + quarter] as number] as number)] as number;
      c = table[c + (columnOf[bytes[offset + 2 * quarter] as number] as number)] as number;
      d = table[d + (columnOf[bytes[offset + 3 * quarter] as number] as number)] as number;
      if ((a | b | c | d) >= 0) continue;
      if (a < 0) a = note(findsA, offset, a);
      if (b < 0) b = note(findsB, offset + quarter, b);
      if (c < 0) c = note(findsC, offset + 2 * quarter, c);
      if (d < 0) d = note(findsD, offset + 3 * quarter, d);
    }
    return [findsA, findsB, findsC, findsD];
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
        const fallback = state === 0 ? 0 : Math.abs(table[cell] as number) / width;
        const inherited = values[fallback];
        if (inherited) values[child] = [...(values[child] ?? []), ...inherited];
        fallbacks[child] = fallback;
        table[cell] = values[child] ? -child * width : child * width;
        queue.push(child);
      }
    }
  }
}
