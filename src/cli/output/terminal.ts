import { styleText } from 'node:util';

/** Control characters but the tab, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** One line that a terminal shows and does not obey. Logs, job names and file names all go through here. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === '\n' ? ' ' : '\ufffd'));
}

/** JSON escapes the ASCII control characters only. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(UNPRINTABLE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function wantsColour(): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return !['0', 'false'].includes(FORCE_COLOR);
  return !NO_COLOR && TERM !== 'dumb' && Boolean(process.stdout.isTTY);
}

/** Styles a piece of text for stdout, and makes it printable. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return wantsColour() ? styleText(style, printable(text), { validateStream: false }) : printable(text);
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** For text of several lines that may quote a log. */
export function printLines(text: string): void {
  print(text.trimEnd().split('\n').map(printable).join('\n'));
}

export function warn(text: string): void {
  process.stderr.write(`rca-bot: ${printable(text)}\n`);
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

export function percent(part: number, whole: number): string {
  return `${whole === 0 ? 0 : Math.round((100 * part) / whole)}%`;
}
