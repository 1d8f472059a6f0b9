export const CHAT_SERVICES = ['slack', 'teams', 'discord', 'mattermost', 'google-chat'] as const;
export type ChatService = (typeof CHAT_SERVICES)[number];

export type ChatIcon = 'red_circle' | 'mag' | 'repeat' | 'large_green_circle';

/** A string is plain text, whoever wrote it. A `person` is a GitLab username, and is mentioned if it is mapped. */
export type ChatPart =
  string | { code: string } | { url: string; label: string } | { person: string } | { icon: ChatIcon };

export type ChatLine = ChatPart[];
/** What chat is told, in no service's markup. */
export type ChatMessage = ChatLine[];

/** What one channel should hear of one subject. A webhook gets only the `message`. */
export interface ChatPost {
  /** The name of the variable that holds the webhook's address or the Slack channel. */
  variable: string;
  /** Tells the incident or the week from all others, in any GitLab. */
  subject: string;
  /** Nothing was posted on the subject before this time. */
  since: number;
  /** A name for what the `message` tells. Null only keeps a Slack message true, if there is one. */
  news: string | null;
  message: ChatMessage;
  /** What the Slack message should read as, where that is more than the news. */
  overview?: ChatMessage;
  /** As a reply in a Slack thread, the news also shows in the channel. */
  isAlarm?: boolean;
  /** The parts of the `message` that get a reply each if they arrive later, by a lasting name. */
  details?: Record<string, ChatMessage>;
}

/** Builds a line, as in line`${{ code: job }} fails.` */
export function line(texts: TemplateStringsArray, ...values: (ChatPart | ChatLine)[]): ChatLine {
  return texts.flatMap((text, index) => [text, values[index] ?? []].flat()).filter((part) => part !== '');
}

/** Leaves out the empty ones. */
export function joined(lines: ChatLine[], separator = ' '): ChatLine {
  return lines.filter((each) => each.length > 0).flatMap((each, index) => (index > 0 ? [separator, ...each] : each));
}
