/** Text is searched as the low bytes of its characters. That can give a false find, never a missed one. */
function foldedByte(code: number): number {
  const byte = code & 0xff;
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

/**
 * Finds any number of literals in one pass, ignoring ASCII case: an Aho-Corasick automaton laid out as one table,
 * so that each byte costs a single look-up however many literals there are.
 */
export class LiteralFinder {
  private readonly columnOf = new Uint8Array(256);
  private readonly width: number;
  /** The offset of the next state's row, negated if a literal ends there. */
  private readonly table: Int32Array;
  /** For each state, the values of the literals that end there. */
  private readonly values: (number[] | undefined)[] = [];

  constructor(entries: readonly (readonly [literal: string, value: number])[]) {
    let width = 1;
    let maxStates = 1;
    for (const [literal] of entries) {
      maxStates += literal.length;
      for (let i = 0; i < literal.length; i++) this.columnOf[foldedByte(literal.charCodeAt(i))] ||= width++;
    }
    this.columnOf.copyWithin(65, 97, 123);
    this.width = width;
    this.table = new Int32Array(maxStates * width);
    this.addFallbacks(this.buildTrie(entries));
  }

  /** Calls `found` with the offset of the last byte of each find, and the values of the literals that end there. */
  search(bytes: Uint8Array, found: (offset: number, values: readonly number[]) => void): void {
    const { table, columnOf, width, values } = this;
    let row = 0;
    for (let offset = 0; offset < bytes.length; offset++) {
      row = table[row + (columnOf[bytes[offset] as number] as number)] as number;
      if (row < 0) {
        row = -row;
        found(offset, values[row / width] as number[]);
      }
    }
  }

  /** Returns each state's children as pairs of column and state. */
  private buildTrie(entries: readonly (readonly [string, number])[]): number[][] {
    const { table, width, values } = this;
    const children: number[][] = [[]];
    values.push(undefined);
    for (const [literal, value] of entries) {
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
