import { randomUUID } from 'node:crypto';
import type { ChatPost } from '../../model/chat-message.js';
import type { Chat } from '../../publish/chat.js';
import { ChatFailure } from '../../publish/chat-request.js';
import { type Check, failed, ok } from './check.js';

const TEST = 'This is a test from rca-bot doctor. Nothing is broken.';

/** Sends a test message to every channel. In Slack it also finds the message again, edits it and replies to it. */
export async function* checkChat({ channels }: Chat, now: number): AsyncGenerator<Check> {
  if (channels.size === 0)
    yield failed('chat', 'No chat is set up.', 'Set RCA_CHAT_WEBHOOK_URL, or RCA_SLACK_TOKEN and RCA_SLACK_CHANNEL.');
  for (const [variable, { service, deliver }] of channels) {
    const post: ChatPost = { variable, subject: randomUUID(), since: now, news: 'test', message: [[TEST]] };
    const edited = { ...post, news: null, overview: [[`${TEST} I can edit my messages.`]] };
    try {
      if ((await deliver(post)) === null) {
        const caveat = " Teams answers before its workflow runs: if nothing arrives, read the workflow's run history.";
        yield ok('chat', `${variable} accepted a test message for ${service}.${service === 'teams' ? caveat : ''}`);
      } else if (await deliver({ ...edited, details: { test: [['And I can reply in their threads.']] } }))
        yield ok('chat', `${variable}: the bot posted a test message, found it again and replied to it.`);
      else
        yield failed(
          'chat',
          `${variable}: the bot posted a test message and cannot find it again, so it would repeat itself.`,
          "Use the app's bot token, and let any proxy pass the messages' metadata.",
        );
    } catch (error) {
      if (!(error instanceof ChatFailure)) throw error;
      yield failed('chat', `${variable} (${service}): ${error.message}.`, error.facts.fix);
    }
  }
}
