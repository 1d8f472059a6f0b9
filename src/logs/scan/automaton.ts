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
export const COLUMNS = { COLUMN_BITS, COLUMN_OF };

/** An entry is the next state, with its bits inverted if a literal ends in that state. */
export type Table = Int16Array | Int32Array;
const stateOf = (entry: number): number => entry ^ (entry >> 31);

/** An Aho-Corasick automaton laid out as one table, so that a byte costs one look-up however many literals there are. */
export interface Automaton {
  longest: number;
  table: Table;
  /** For each state, the positions in the list of the literals that end there. */
  values: (number[] | undefined)[];
}

interface Trie extends Pick<Automaton, 'values'> {
  parents: number[];
  columns: number[];
}

export function buildAutomaton(literals: readonly string[]): Automaton {
  const longest = literals.reduce((most, { length }) => Math.max(most, length), 0);
  const trie = buildTrie(literals, longest);
  const states = trie.parents.length;
  const table = new (states <= 2 ** 15 ? Int16Array : Int32Array)(states * WIDTH);
  fillTable(table, trie);
  return { longest, table, values: trie.values };
}

/** Level by level, so that the shallow states, where a search spends its time, lie together. */
function buildTrie(literals: readonly string[], longest: number): Trie {
  const values: Trie['values'] = [undefined];
  const [parents, columns] = [[0], [0]];
  const reached = new Int32Array(literals.length);
  for (let depth = 0; depth < longest; depth++) {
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
  return { parents, columns, values };
}

/** Each row starts as a copy of the row of its longest proper suffix, which is complete once its level is done. */
function fillTable(table: Table, { parents, columns, values }: Trie): void {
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

function copyRow(table: Table, from: number, to: number): void {
  table.copyWithin(to * WIDTH, from * WIDTH, (from + 1) * WIDTH);
}
