import { describe, expect, it } from 'vitest';
import { readMarker } from '../../src/markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { busyBranch, specs, USER } from '../support/busy-branch.js';
import { emptyStage, mentionsIn, NO_HISTORY, RCA, repliesOn, startBot } from '../support/stage.js';

const SETTINGS = { ...NO_HISTORY, triagers: ['triage'] };

function openIncidents(stage, count, fields = {}) {
  const incident = { type: 'incident', title: 'main is broken', ...fields };
  return Array.from({ length: count }, () => stage.gitlab.tracker.open(stage.tracker, stage.automation, incident));
}

async function trackerWithBacklog(count) {
  const stage = await emptyStage();
  const incidents = openIncidents(stage, count);
  stage.clock.now += 3 * DAY;
  return { stage, incidents };
}

const digests = (stage) => stage.tracker.issues.filter(({ description }) => readMarker(description)?.kind === 'digest');
const listedIn = ({ description }) => [...description.matchAll(/\/(\d+)\) \| open/g)].map(([, iid]) => Number(iid));
const reminded = (stage) =>
  stage.tracker.issues.filter((issue) => repliesOn(stage, issue).length > 0).map(({ iid }) => iid);

describe('a first start on a tracker with old open incidents', () => {
  it('sends one digest in place of all their reminders, and reminds a new incident as usual', async () => {
    const { stage, incidents } = await trackerWithBacklog(16);
    const [labelled, ...unlabelled] = incidents;
    stage.gitlab.tracker.label(labelled, stage.oncall, `${RCA}caching`);
    unlabelled[0].assignees = [stage.oncall];
    const [fresh] = openIncidents(stage, 1);
    await startBot(stage, SETTINGS);
    expect(digests(stage)).toEqual([]);

    for (const wait of [4 * HOUR, 20 * HOUR, 3 * DAY]) await stage.advance(wait);
    expect(digests(stage)).toMatchObject([
      { title: '15 open incidents have no root-cause label', confidential: false },
    ]);
    expect(listedIn(digests(stage)[0])).toEqual(unlabelled.map(({ iid }) => iid));
    expect(mentionsIn(digests(stage)[0].description)).toEqual(['@oncall', '@triage']);
    expect(reminded(stage)).toEqual([fresh.iid]);
  });

  it('leaves duplicates out, and so sends one reminder for six incidents of one break', async () => {
    const stage = await emptyStage();
    const branch = busyBranch(stage);
    branch.land(USER);
    for (let count = 0; count < 6; count++) stage.openIncident(branch.run([specs(USER)]));
    stage.clock.now += DAY;
    await startBot(stage, SETTINGS);
    for (const wait of [4 * HOUR, HOUR]) await stage.advance(wait);

    expect({ digests: digests(stage), reminded: reminded(stage) }).toEqual({ digests: [], reminded: [1] });
  });

  it('repeats nothing when each sweep has an empty database, even once the digest is deleted', async () => {
    const { stage } = await trackerWithBacklog(5);
    stage.gitlab.webhooks.dropping = true;
    const sweepAfter = async (wait) => {
      await stage.stopBot();
      stage.clock.now += wait;
      await startBot(stage, SETTINGS);
    };
    await startBot(stage, SETTINGS);
    for (const wait of [5 * HOUR, HOUR, DAY]) await sweepAfter(wait);
    expect(digests(stage)).toHaveLength(1);

    stage.tracker.issues.pop();
    await sweepAfter(3 * DAY);
    expect({ digests: digests(stage), reminded: reminded(stage) }).toEqual({ digests: [], reminded: [] });
  });

  it('finds a digest that GitLab stored while answering 502, with an empty database', async () => {
    const { stage } = await trackerWithBacklog(5);
    await startBot(stage, SETTINGS);
    stage.gitlab.faults.push({ method: 'POST', path: /\/issues$/, status: 502, times: 1, landed: true });
    await stage.advance(4 * HOUR);
    await startBot(stage, SETTINGS);
    await stage.advance(DAY);

    expect({ digests: digests(stage).length, reminded: reminded(stage) }).toEqual({ digests: 1, reminded: [] });
  });

  it('includes the incidents whose threads came later, for the limit on notes', async () => {
    const { stage } = await trackerWithBacklog(6);
    await startBot(stage, SETTINGS, { RCA_NOTES_PER_MINUTE: '2' });
    for (const wait of [2 * MINUTE, 2 * MINUTE, 4 * HOUR - 4 * MINUTE, 2 * MINUTE, 2 * MINUTE, HOUR])
      await stage.advance(wait);

    expect(digests(stage).map(listedIn)).toEqual([[1, 2, 3, 4, 5, 6]]);
    expect(reminded(stage)).toEqual([]);
  });

  it('keeps the digest confidential if one of them is', async () => {
    const { stage, incidents } = await trackerWithBacklog(5);
    incidents[2].confidential = true;
    await startBot(stage, SETTINGS);
    await stage.advance(4 * HOUR);

    expect(digests(stage)).toMatchObject([{ confidential: true }]);
  });

  it('reminds four of them in their own threads', async () => {
    const { stage } = await trackerWithBacklog(4);
    await startBot(stage, SETTINGS);
    await stage.advance(4 * HOUR);

    expect({ digests: digests(stage), reminded: reminded(stage) }).toEqual({ digests: [], reminded: [1, 2, 3, 4] });
  });
});

describe('the end of a quiet week', () => {
  it('brings one digest', async () => {
    const stage = await emptyStage();
    openIncidents(stage, 5);
    await startBot(stage, { ...SETTINGS, quiet: true });
    await stage.advance(7 * DAY);
    expect(digests(stage)).toEqual([]);

    await startBot(stage, SETTINGS);
    expect({ digests: digests(stage).length, reminded: reminded(stage) }).toEqual({ digests: 1, reminded: [] });
  });
});
