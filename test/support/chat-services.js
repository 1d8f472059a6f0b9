// Stand-ins for the chat services, which refuse what their documentation says that the real ones do.
// Plain JavaScript, since the soak uses it too.

export const SLACK_TOKEN = 'xoxb-1-s3cret';
export const SLACK_CHANNEL = 'C012AB3CD';
const SELF = { user_id: 'U0BOT', bot_id: 'B0BOT' };

/** Slack's Web API. `call` takes a method, its form and the Authorization header, and returns the JSON answer. */
export class SlackApi {
  /** Oldest first, with the replies. */
  messages = [];
  scopes = ['chat:write', 'channels:history'];
  /** Whether the app is in each channel. */
  channels = { [SLACK_CHANNEL]: true, C0PAYMENTS: true, C0UNINVITED: false };
  #count = 0;

  constructor(now) {
    this.now = now;
  }

  add(message) {
    const ts = `${Math.floor(this.now() / 1000)}.${String(++this.#count).padStart(6, '0')}`;
    this.messages.push({ channel: SLACK_CHANNEL, ts, ...message });
    return ts;
  }

  /** The bot's messages as a person sees them. */
  threads(channel = SLACK_CHANNEL) {
    const own = this.messages.filter((each) => each.channel === channel && each.bot_id === SELF.bot_id);
    return own
      .filter(({ thread_ts }) => !thread_ts)
      .map(({ ts, text }) => ({ text, replies: own.filter((each) => each.thread_ts === ts).map(({ text }) => text) }));
  }

  call(method, form, authorization) {
    const answer = this.#answer(method, form, authorization);
    return typeof answer === 'string' ? { ok: false, error: answer } : { ok: true, ...answer };
  }

  #answer(method, form, authorization) {
    if (authorization !== `Bearer ${SLACK_TOKEN}`) return authorization ? 'invalid_auth' : 'not_authed';
    if (method === 'auth.test') return SELF;
    if (!this.scopes.includes(method.startsWith('chat.') ? 'chat:write' : 'channels:history')) return 'missing_scope';
    if (!this.channels[form.channel]) return form.channel in this.channels ? 'not_in_channel' : 'channel_not_found';
    const inChannel = this.messages.filter(({ channel }) => channel === form.channel);
    const named = inChannel.find(({ ts }) => ts === form.ts);
    if (method === 'conversations.history') {
      const shown = inChannel.filter((each) => !each.thread_ts || each.broadcast);
      return page(shown.filter(({ ts }) => Number(ts) > Number(form.oldest ?? 0)).toReversed(), form);
    }
    if (method === 'conversations.replies')
      return named
        ? page([named, ...inChannel.filter((each) => each.thread_ts === form.ts)], form)
        : 'thread_not_found';

    if (!form.text) return 'no_text';
    if (form.text.length > 4000) return 'msg_too_long';
    const metadata = form.metadata && JSON.parse(form.metadata);
    if (metadata && !(/^[\w-]+$/.test(metadata.event_type) && metadata.event_payload)) return 'invalid_metadata_schema';
    const content = { text: form.text, ...(metadata && { metadata }) };
    if (method === 'chat.postMessage') {
      const place = { channel: form.channel, thread_ts: form.thread_ts, broadcast: form.reply_broadcast === 'true' };
      return { ts: this.add({ ...place, ...content, user: SELF.user_id, bot_id: SELF.bot_id }) };
    }
    if (method !== 'chat.update') return 'unknown_method';
    if (!named) return 'message_not_found';
    return named.bot_id === SELF.bot_id ? { ts: Object.assign(named, content).ts } : 'cant_update_message';
  }
}

function page(all, { cursor = 0, limit = 100, include_all_metadata: withPayloads }) {
  const end = Number(cursor) + Number(limit);
  const messages = all.slice(Number(cursor), end).map(({ metadata, ...message }) => ({
    ...message,
    ...(metadata && { metadata: withPayloads === 'true' ? metadata : { event_type: metadata.event_type } }),
  }));
  return { messages, response_metadata: { next_cursor: end < all.length ? String(end) : '' } };
}

/** Each has a path like the real one's. `take` returns the status, the answer, and the text that is posted, if any. */
export const WEBHOOKS = {
  slack: {
    path: '/services/T000/B000/s3cretToken',
    take: ({ text }) => (text ? [200, 'ok', text] : [400, 'no_text']),
  },
  mattermost: {
    path: '/hooks/s3cret0123456789abcdefghij',
    take: ({ text }) =>
      text
        ? [200, 'ok', text.replaceAll('<!channel>', '@channel').replace(/<([^\n<|>]+)\|([^|\n>]+)>/g, '[$2]($1)')]
        : [400, { id: 'web.incoming_webhook.text.app_error' }],
  },
  discord: {
    path: '/api/webhooks/123456789/s3cretToken',
    take({ content }, query) {
      if (!content) return [400, { message: 'Cannot send an empty message', code: 50006 }];
      if (content.length > 2000) return [400, { message: 'Invalid Form Body', code: 50035 }];
      return [query.wait === 'true' ? 200 : 204, {}, content];
    },
  },
  'google-chat': {
    path: '/v1/spaces/AAAA/messages?key=s3cretKey&token=s3cretToken',
    take: ({ text, thread: _, ...unknown }) =>
      text && Object.keys(unknown).length === 0 && Buffer.byteLength(text) <= 32_000
        ? [200, {}, text]
        : [400, { error: { code: 400, status: 'INVALID_ARGUMENT' } }],
  },
  teams: {
    path: '/powerautomate/automations/direct/workflows/0a1b/triggers/manual/paths/invoke?api-version=1&sig=s3cretSig',
    take(body) {
      const [{ contentType, content } = {}] = body.attachments ?? [];
      const isCard = contentType === 'application/vnd.microsoft.card.adaptive' && content.type === 'AdaptiveCard';
      if (body.type !== 'message' || !isCard || Buffer.byteLength(JSON.stringify(body)) > 28_000) return [202, ''];
      const lines = content.body.map((block) => block.text ?? block.inlines.map(({ text }) => text).join(''));
      return [202, '', lines.join('\n')];
    },
  },
};
