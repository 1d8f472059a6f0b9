export interface QuickAction {
  name: string;
  argument: string;
}

const COMMAND = /^\/(close|reopen|label|unlabel|confidential)(?:[ \t]+(.*))?$/i;
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;

/** Takes the commands out of a text: those at the start of a line, outside code blocks and HTML blocks. */
export function extractQuickActions(raw: string): { text: string; actions: QuickAction[] } {
  const actions: QuickAction[] = [];
  const kept: string[] = [];
  let fence: string | null = null;
  let inHtml = false;
  for (const line of raw.replaceAll('\r', '').split('\n')) {
    const [, name, argument = ''] = (fence || inHtml ? null : COMMAND.exec(line)) ?? [];
    if (name) actions.push({ name: name.toLowerCase(), argument });
    else kept.push(line);

    const delimiter: string | undefined = FENCE.exec(line)?.[1];
    if (fence) fence = delimiter?.startsWith(fence) && line.trim() === delimiter ? null : fence;
    else if (inHtml) inHtml = line.trim() !== '';
    else if (delimiter) fence = delimiter;
    else inHtml = /^<\/?(?:details|div|p|table)\b/.test(line);
  }
  return { text: kept.join('\n').trimEnd(), actions };
}

export function labelsIn(argument: string): string[] {
  return [...argument.matchAll(/~(?:"([^"]+)"|(\S+))/g)].map(([, quoted, bare]) => quoted ?? bare ?? '');
}
