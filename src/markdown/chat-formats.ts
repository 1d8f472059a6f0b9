import { Buffer } from 'node:buffer';
import type { ChatIcon, ChatMessage, ChatPart, ChatService } from '../model/chat-message.js';
import { shorten } from '../model/text.js';

/** A person's id in the service, by their GitLab username. */
export type IdOf = (username: string) => string | undefined;

interface Format {
  /** Of the body as JSON, which is never less than what the service counts. */
  maxBytes: number;
  body: (message: ChatMessage, idOf: IdOf) => object;
}

interface Markup {
  text: (text: string) => string;
  code: (text: string) => string;
  link: (url: string, label: string) => string;
  mention: (id: string) => string;
  icon?: (icon: ChatIcon) => string;
}

const EMOJI: Record<ChatIcon, string> = { red_circle: '🔴', mag: '🔍', repeat: '🔁', large_green_circle: '🟢' };
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** Texts are cut no shorter than this to make a message fit. */
const SHORTEST_CUT = 60;

/** On one line. A zero-width space disarms `@here`, addresses, links, and the `{{DATE()}}` of Teams. */
function disarmed(text: string): string {
  return text
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .replace(/@|\](?=\()|:(?=\/\/)|\bwww(?=\d{0,3}\.)|\{(?=\{)/gi, '$&\u200b')
    .replaceAll('`', "'");
}

const withEntities = (text: string): string => text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? '');
/** For a service that looks for `<…>` even in code, and has no escape for it. */
const withoutTags = (text: string): string => text.replaceAll('<', '＜');
const withoutEmoji = (text: string): string => text.replace(/:(?=[a-z+][\w+-]*:)/gi, ':\u200b');
const inCode = (text: string): string => `\`${text.trim() || ' '}\``;

/** Where `*`, `_` and `~` have no escape, a word that could open a style with one is set as code. */
function stylesInCode(text: string): string {
  return text.replace(/\S{2,}/g, (word) => (/[*~]|(?<![\p{L}\p{N}])_/u.test(word) ? inCode(word) : word));
}

function escapedMarkdown(text: string): string {
  return withoutEmoji(text).replace(/[\\*_~|[\]<>#$]|^[-+=]/g, '\\$&');
}

const SLACK: Markup = {
  text: (text) => stylesInCode(withEntities(withoutEmoji(text))),
  code: (text) => inCode(withEntities(text)),
  link: (url, label) => `<${url}|${withEntities(label)}>`,
  mention: (id) => `<@${id}>`,
  icon: (icon) => `:${icon}:`,
};

const GOOGLE_CHAT: Markup = {
  text: (text) => stylesInCode(withoutTags(text)),
  code: (text) => inCode(withoutTags(text)),
  link: (url, label) => `<${url}|${withoutTags(label)}>`,
  mention: (id) => `<users/${id}>`,
};

const MATTERMOST: Markup = {
  // It decodes entities before it looks for mentions, and finds `~channel` whether or not that is escaped.
  text: (text) => escapedMarkdown(withoutTags(text)).replace(/&(?=\w+;|\\#)|~/g, '$&\u200b'),
  code: (text) => inCode(withoutTags(text)),
  link: (url, label) => `[${escapedMarkdown(withoutTags(label))}](${url})`,
  mention: (id) => `@${id}`,
};

const DISCORD: Markup = {
  text: escapedMarkdown,
  code: inCode,
  // A backslash in a label would be shown.
  link: (url, label) => `[${stylesInCode(label.replace(/[[\]]/g, ''))}](${url})`,
  mention: (id) => `<@${id}>`,
};

const addressOf = (url: string): string =>
  url.replace(/[<>|()\s]/g, (character) => ({ '(': '%28', ')': '%29' })[character] ?? encodeURIComponent(character));

function written(markup: Markup, message: ChatMessage, idOf: IdOf): string {
  const write = (part: ChatPart): string => {
    if (typeof part === 'string') return markup.text(disarmed(part));
    if ('code' in part) return markup.code(disarmed(part.code));
    if ('url' in part) return markup.link(addressOf(part.url), disarmed(part.label));
    if ('icon' in part) return markup.icon?.(part.icon) ?? EMOJI[part.icon];
    const id = idOf(part.person);
    return id ? markup.mention(id) : write(part.person);
  };
  return message.map((parts) => parts.map(write).join('')).join('\n');
}

function mentionedIn(message: ChatMessage, idOf: IdOf): { id: string; name: string }[] {
  const names = message.flat().flatMap((part) => (typeof part !== 'string' && 'person' in part ? part.person : []));
  return [...new Set(names)].flatMap((name) => {
    const id = idOf(name);
    return id ? { id, name } : [];
  });
}

/** A `TextRun` is never read as Markdown, unlike a `TextBlock`. */
function textRun(part: ChatPart): object {
  const run = (text: string): object => ({ type: 'TextRun', text: withoutTags(disarmed(text)) });
  if (typeof part === 'string') return run(part);
  if ('code' in part) return { ...run(part.code), fontType: 'Monospace' };
  if ('url' in part) return { ...run(part.label), selectAction: { type: 'Action.OpenUrl', url: addressOf(part.url) } };
  return run('icon' in part ? EMOJI[part.icon] : part.person);
}

function adaptiveCard(message: ChatMessage, idOf: IdOf): object {
  const entities = mentionedIn(message, idOf).map((mentioned) => ({
    type: 'mention',
    text: `<at>${mentioned.name}</at>`,
    mentioned,
  }));
  const lastLink = message.flat().findLast((part) => typeof part !== 'string' && 'url' in part);
  const content = {
    type: 'AdaptiveCard',
    version: '1.2',
    body: [
      ...message.map((parts) => ({ type: 'RichTextBlock', inlines: parts.map(textRun) })),
      // Teams documents mentions for this element, and not for the other.
      ...entities.map(({ text }) => ({ type: 'TextBlock', text, wrap: true })),
    ],
    actions: lastLink ? [{ type: 'Action.OpenUrl', title: lastLink.label, url: addressOf(lastLink.url) }] : [],
    msteams: { width: 'Full', entities },
  };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

const DISCORD_WITHOUT_PREVIEWS = 4;

const FORMATS: Record<ChatService, Format> = {
  slack: { maxBytes: 4000, body: (message, idOf) => ({ text: written(SLACK, message, idOf) }) },
  mattermost: { maxBytes: 4000, body: (message, idOf) => ({ text: written(MATTERMOST, message, idOf) }) },
  'google-chat': { maxBytes: 4000, body: (message, idOf) => ({ text: written(GOOGLE_CHAT, message, idOf) }) },
  // The 28 KB of Teams include what the workflow adds.
  teams: { maxBytes: 20_000, body: adaptiveCard },
  discord: {
    maxBytes: 2000,
    body: (message, idOf) => ({
      content: written(DISCORD, message, idOf),
      allowed_mentions: { parse: [], users: mentionedIn(message, idOf).map(({ id }) => id) },
      flags: DISCORD_WITHOUT_PREVIEWS,
    }),
  },
};

/** The body that a service takes. A message is cut before it is escaped, so that no markup is cut open. */
export function chatBody(service: ChatService, message: ChatMessage, idOf: IdOf): object {
  const { maxBytes, body } = FORMATS[service];
  let cut = message;
  for (let length = maxBytes; Buffer.byteLength(JSON.stringify(body(cut, idOf))) > maxBytes; length *= 0.8)
    cut = length > SHORTEST_CUT ? withTextsCut(cut, Math.floor(length)) : withLess(cut);
  return body(cut, idOf);
}

function withTextsCut(message: ChatMessage, length: number): ChatMessage {
  const cut = (part: ChatPart): ChatPart => {
    if (typeof part === 'string') return shorten(part, length);
    return 'code' in part ? { code: shorten(part.code, length) } : part;
  };
  return message.map((parts) => parts.map(cut));
}

/** The link to the incident, which ends its line, goes last of all. */
function withLess(message: ChatMessage): ChatMessage {
  const [parts = []] = message;
  if (message.length > 1) return message.slice(0, -1);
  return parts.length > 1 ? [parts.toSpliced(-2, 1)] : [];
}

/** For a dry run. */
export function chatPreview(message: ChatMessage): string {
  return written(SLACK, message, () => undefined);
}
