// Every repeat is bounded, so the time is linear.

const ITEM = /"[^"\n]{0,512}"|'[^'\n]{0,512}'/g;
/** As Python, JSON and Ruby print a command's arguments, also inside a JSON string. Rust leaves out the commas. */
const LIST = new RegExp(String.raw`(?:${ITEM.source})(?:(?:,\s{0,64}| )[bu]?\\{0,7}(?:${ITEM.source})){1,200}`, 'g');
/** Keeps an argument with spaces or quotation marks in one piece. */
const FILLER = '·';

/** Masks a command that is printed as a list of strings, wherever `maskCommand` masks it when written on one line. */
export function maskListedCommands(text: string, maskCommand: (line: string) => string): string {
  return text.replace(LIST, (list) => {
    const words = (list.match(ITEM) ?? []).map((item) => item.slice(1, closingOf(item)).replace(/[\s"']/g, FILLER));
    const masked = maskCommand(words.join(' ')).split(' ');
    let index = -1;
    return list.replace(ITEM, (item) => {
      index++;
      return masked[index] === words[index]
        ? item
        : item.charAt(0) + (masked[index] ?? '') + item.slice(closingOf(item));
    });
  });
}

/** Inside a JSON string, backslashes stand before the closing mark. */
function closingOf(item: string): number {
  return item.search(/\\{0,7}["']$/);
}
