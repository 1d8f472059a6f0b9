import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { FAILING_SPEC } from '../../dist/demo/sample-logs.js';
import { here, median, report, startServer, until, withSite } from './site.js';

const INCIDENTS = 100;
const HUGE_LOGS = 10;
const FLOOD = { connections: 20, duration: 4 };
/** For long enough that the 99th percentile is not simply the slowest. */
const TRICKLE = { connections: 1, connectionRate: 20, duration: 20, ignoreCoordinatedOmission: true };

/** The events are about real incidents, so the bot works on them while it answers. */
export function webhooks({ rounds }) {
  return withSite(async (site) => {
    const { stage } = site;
    for (let count = 0; count < INCIDENTS; count++) {
      const incident = site.breakMain();
      await site.thread(incident);
      site.mend([incident]);
    }
    await site.idle();
    async function load({ url }, pace = FLOOD) {
      const target = { url, token: stage.env.GITLAB_WEBHOOK_SECRET, projectId: stage.tracker.id };
      const plan = JSON.stringify({ ...target, firstIid: 1, incidents: INCIDENTS, pace });
      return JSON.parse((await promisify(execFile)(process.execPath, [here('send-webhooks.js'), plan])).stdout);
    }

    const bare = await startServer([here('bare-express.js')]);
    const rates = { bare: [], bot: [] };
    try {
      for (let round = 0; round < rounds; round++) {
        rates.bare.push((await load(bare)).rate);
        rates.bot.push((await load(site.bot)).rate);
        await site.idle();
      }
    } finally {
      await bare.stop();
    }
    const [ours, theirs] = [median(rates.bot), median(rates.bare)];
    const figure = `${(ours / theirs).toFixed(2)} of bare Express, ${Math.round(ours)}/s against ${Math.round(theirs)}/s`;
    report('Webhook rate', figure, 'a third', ours / theirs >= 1 / 3);

    const noise = 'Compiling app/models/user.rb, which took 12 ms and went well\n';
    const log = Buffer.from(noise.repeat(100e6 / noise.length) + FAILING_SPEC);
    const downloads = () => stage.gitlab.requests.filter(({ path }) => path.endsWith('/trace')).length;
    const p99s = { flood: [], trickle: [] };
    for (let round = 0; round < rounds; round++) {
      const before = downloads();
      const incident = site.breakMain(
        Array.from({ length: HUGE_LOGS }, (_, index) => ({ name: `huge-${index}`, log })),
      );
      await until(() => downloads() > before);
      p99s.flood.push((await load(site.bot)).p99);
      p99s.trickle.push((await load(site.bot, TRICKLE)).p99);
      if (incident.discussions.length > 0) throw new Error('The logs ran out before the round did. Raise HUGE_LOGS.');
      await site.thread(incident);
      site.mend([incident]);
      await site.idle();
    }
    for (const [pace, figures] of Object.entries(p99s)) {
      const worst = Math.max(...figures);
      const what = `Webhook p99 in a ${pace}, while 100 MB logs are classified`;
      report(what, `${worst} ms in the worst round`, 'under 100 ms', worst < 100);
    }
  });
}
