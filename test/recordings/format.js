import { parse, stringify } from 'yaml';

const MARK = '#=WINS=# ';
const DIVIDER = '\n---\n';

/** A recording's file is a YAML header, a divider, and the output with a mark before each winning line. */
export function formatRecording({ lines, winning, ...header }) {
  const output = lines.map((line, index) => (winning.includes(index) ? MARK + line : line));
  return `${stringify(header, { lineWidth: 0 }).trimEnd()}${DIVIDER}${output.join('\n')}\n`;
}

export function parseRecording(text) {
  const divider = text.indexOf(DIVIDER);
  const output = text.slice(divider + DIVIDER.length, -1).split('\n');
  return {
    ...parse(text.slice(0, divider)),
    lines: output.map((line) => (line.startsWith(MARK) ? line.slice(MARK.length) : line)),
    winning: output.flatMap((line, index) => (line.startsWith(MARK) ? [index] : [])),
  };
}
