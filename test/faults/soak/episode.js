import { configSchema } from '../../../dist/config/schema.js';
import { SeededRandom } from '../../../dist/demo/seeded-random.js';
import { Stage } from '../../../dist/demo/stage.js';
import { MINUTE } from '../../../dist/model/time.js';
import { SLACK_CHANNEL, SLACK_TOKEN } from '../../support/chat-services.js';
import { Ledger } from './ledger.js';
import { Network } from './network.js';
import { Site } from './site.js';
import { SETTINGS, START, story } from './story.js';
import { outside, time } from './virtual-time.js';
import { Weather } from './weather.js';

const STORM = 8 * MINUTE;
/** For a `Retry-After` of ten minutes, a clock that was wrong by as many, and the sweep after both. */
const PATIENCE = 45 * MINUTE;

/** Plays the story once, on a GitLab and a database of its own. Returns what went wrong, if anything did. */
export async function episode(seed, { postgres, tally, short, traceFile }) {
  const random = new SeededRandom(seed);
  time.epoch = START - time.elapsed;
  const stage = await Stage.create(START);
  Object.defineProperty(stage.clock, 'now', { get: () => time.now });
  const { gitlab } = stage;
  const others = short ? [] : ['shop', 'api', 'docs'];
  const projects = [stage.project, ...others.map((name) => gitlab.addProject(`acme/${name}`))];
  const bystander = gitlab.addProject('acme/legacy');
  const weather = new Weather(random, tally, traceFile);
  const network = new Network(gitlab, weather);
  globalThis.fetch = network.fetch;
  const ledger = new Ledger(stage, network);
  const acts = story(stage, projects, ledger, random);

  const events = { issues_events: true, note_events: true, pipeline_events: true };
  const settings = { url: `${gitlab.url}/webhook`, token: stage.env.GITLAB_WEBHOOK_SECRET, ...events };
  for (const { hooks } of gitlab.world.projects) hooks.push({ id: gitlab.world.nextId(), settings, deliveries: [] });
  const env = {
    ...stage.env,
    RCA_WATCH: [bystander, ...projects].map(({ path }) => path).join(),
    RCA_NOTES_PER_MINUTE: String(random.pick([2, 5, 50])),
    RCA_CHAT_WEBHOOK_URL: `${gitlab.url}/chat/all`,
    RCA_CHAT_WEBHOOK_URL_SHOP: `${gitlab.url}/chat/shop`,
    RCA_SLACK_TOKEN: SLACK_TOKEN,
    RCA_SLACK_CHANNEL_API: SLACK_CHANNEL,
    RCA_SLACK_API_URL: `${gitlab.url}/slack/`,
  };
  const config = configSchema.parse({ ...SETTINGS, sweepSchedule: random.pick(['*/3 * * * *', '*/10 * * * *']) });
  const site = new Site({ postgres, env, config, network, weather });

  /** The deeds come in a storm. In the calm after it, the bot must catch up by itself. */
  async function play({ at, deeds }) {
    weather.stormy = true;
    weather.sick = random.chance(0.25) ? bystander : null;
    if (at > time.now) site.jump(at - time.now);
    const sometime = (deed) => outside(random.between(1, STORM / 2), deed);
    deeds.forEach(sometime);
    if (random.chance(0.3)) sometime(() => site.setClockWrongBy(random.pick([-10, -2, 2, 10])));
    await site.run(STORM);
    site.setClockWrongBy(0);
    weather.stormy = false;
    await site.run(PATIENCE, () => ledger.differences().length === 0);
  }

  /** Whatever is still about to be said twice comes out now: first as things are, then with the database lost. */
  async function epilogue() {
    weather.sick = null;
    await site.run(12 * MINUTE);
    await site.close();
    await site.open();
    await site.run(3 * MINUTE);
  }

  await site.open();
  try {
    for (const act of acts) {
      await play(act);
      if (ledger.differences().length > 0) break;
    }
    if (ledger.differences().length === 0) await epilogue();
    return { wrong: ledger.differences(), owed: ledger.size, chat: ledger.chatFigures };
  } finally {
    await site.close();
    gitlab.close();
  }
}
