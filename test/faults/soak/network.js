import { SECOND } from '../../../dist/model/time.js';
import { SlackApi } from '../../support/chat-services.js';
import { responseOf } from './plain-response.js';
import { outside, owners, sleep, time } from './virtual-time.js';
import { directLine, networkError, post, silence } from './wire.js';

/** A write that has failed may land for a minute, says docs/operations.md. */
const LATEST_LANDING = 55 * SECOND;

const ODD_FIELDS = {
  runner: { description: 'no id' },
  assignees: null,
  user_notes_count: 'many',
  _links: 7,
  duration: 'long',
  moved_to_id: {},
};

/** Stands in for `fetch` between the bot, GitLab and chat, and does to each call what the weather says. */
export class Network {
  /** The bot's writes that GitLab has carried out. */
  writes = [];
  /** What has arrived in the channels. With `inDoubt`, the bot cannot know that it has. */
  chat = [];
  slack = new SlackApi(() => time.now);
  /** Set by the site. */
  replicas = [];
  #late = new Set();

  constructor(gitlab, weather) {
    Object.assign(this, { gitlab, weather, ask: directLine(gitlab) });
  }

  fetch = (url, init) => {
    if (url.origin !== this.gitlab.url) throw new Error(`Nothing is simulated at ${url.origin}.`);
    if (url.pathname === '/webhook') return this.#webhook(init);
    if (url.pathname.startsWith('/chat/')) return this.#chat(url.pathname.slice('/chat/'.length), init);
    if (url.pathname.startsWith('/slack/')) return this.#slack(url.pathname.slice('/slack/'.length), init);
    return this.#call({ ...init, url, path: url.pathname.slice('/api/v4'.length) + url.search });
  };

  /** Lets the writes that are still on their way land now. */
  flush() {
    for (const land of this.#late) land();
  }

  #perform(call) {
    const answer = owners.run(undefined, () => this.ask(call));
    if (call.method !== 'GET' && answer.status < 300) this.writes.push(`${call.method} ${call.path}`);
    this.weather.trace(`${call.method} ${call.path} ${answer.status}`);
    return answer;
  }

  async #call(call) {
    const { weather } = this;
    const { random } = weather;
    const replica = owners.getStore();
    const fault = weather.faultFor(call, replica);
    const answer = !fault || fault.landed ? this.#perform(call) : undefined;
    if (fault?.late) {
      const land = () => this.#late.delete(land) && this.#perform(call);
      this.#late.add(land);
      outside(random.between(SECOND, LATEST_LANDING), land);
    }
    // A process that is struck while it waits has sent its call, and may never hear how it went.
    fault?.strike?.();
    await sleep(random.pick([20, 40, 200]));

    if (fault?.how === 'hang') return silence(call.signal);
    if (fault?.how === 'reset') throw networkError('ECONNRESET');
    if (fault?.how === 'cut') return responseOf(answer, () => Promise.reject(networkError('UND_ERR_SOCKET')));
    if (fault?.how === 'stall') return responseOf(answer, () => silence(call.signal));
    if (fault?.status) return responseOf({ status: fault.status, headers: fault.headers, body: { message: 'Fault' } });
    return responseOf(this.#tampered(answer));
  }

  #tampered(answer) {
    const { weather } = this;
    if (answer.headers.link && weather.strikes('Link header stripped', 0.7))
      answer.headers = weather.random.chance(0.5) ? {} : { 'x-next-page': answer.headers['x-next-page'] };
    const [item] = [answer.body].flat();
    const fields = Object.keys(ODD_FIELDS).filter((name) => item instanceof Object && name in item);
    if (fields.length > 0 && weather.strikes('odd field', 0.15)) {
      const name = weather.random.pick(fields);
      item[name] = ODD_FIELDS[name];
      // Without its labels an incident rightly counts as unlabelled, so only other issues lose them.
      if (item.issue_type === 'issue') item.labels = null;
    }
    return answer;
  }

  async #chat(channel, { body, signal }) {
    const replica = owners.getStore();
    const { how, status = 200, headers, landed, slow, crash } = this.weather.chatFault() ?? { landed: true };
    const message = { channel, text: JSON.parse(body).text, inDoubt: true };
    if (landed) this.chat.push(message);
    this.weather.trace(`CHAT ${channel} ${landed ? 'arrived' : 'lost'}: ${message.text}`);
    if (crash) replica.doom();
    const [sentAt, silences] = [time.elapsed, this.weather.tally['PostgreSQL silent']];
    await sleep(slow ? 5 * SECOND : 40);
    // It knows, unless it was killed or frozen as it waited, or its database fell silent before it could store the answer.
    if (!how && status === 200 && !replica.doomed && replica.frozenUntil <= sentAt)
      outside(1, () => {
        message.inDoubt = this.weather.tally['PostgreSQL silent'] !== silences;
      });
    if (how === 'hang') return silence(signal);
    if (how) throw networkError(how);
    return responseOf({ status, headers });
  }

  async #slack(method, { body, headers: { authorization }, signal }) {
    const { weather } = this;
    // Most reads pass, or no write would be reached in a storm.
    const fault = method.startsWith('chat.') || weather.random.chance(0.2) ? weather.chatFault() : null;
    const { how, status = 200, headers, landed, slow, crash } = fault ?? { landed: true };
    const form = Object.fromEntries(new URLSearchParams(body));
    const answer = landed ? this.slack.call(method, form, authorization) : {};
    weather.trace(`SLACK ${method} ${landed ? 'arrived' : 'lost'}: ${form.text ?? ''}`);
    if (crash) owners.getStore().doom();
    await sleep(slow ? 5 * SECOND : 40);
    if (how === 'hang') return silence(signal);
    if (how) throw networkError(how);
    return responseOf({ status, headers, body: answer });
  }

  async #webhook(init) {
    for (const delay of this.weather.webhookDelays())
      outside(delay, () => {
        const up = this.replicas.filter(({ url, dead, frozenUntil }) => url && !dead && frozenUntil <= time.elapsed);
        if (up.length > 0) post(`${this.weather.random.pick(up).url}/webhook`, init).catch(() => {});
      });
    return { status: 202, arrayBuffer: async () => {} };
  }
}
