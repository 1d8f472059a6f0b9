import { describe, expect, it } from 'vitest';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import {
  brokenBranch,
  busyBranch,
  incidentsOn,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import {
  guessIn,
  incidentWithThread,
  NO_HISTORY,
  RCA,
  repliesOn,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const NO_ROOM = { name: 'build', log: FULL_DISK };

throughServeAndSweep('a correction', (start) => {
  it('drops a suspect, also after the database is gone', async () => {
    const { stage, incident } = await brokenBranch(start);

    expect(await tell(stage, incident, 'not !1')).toContain('I have dropped [`acme/app!1`]');
    await startBot(stage, { ...OPEN, rules: { disable: ['disk_full'] } });
    expect(threadOf(stage, incident)).not.toContain('acme/app!1');
  });

  it("changes the cluster's category from now on, so that it is not retried as transient", async () => {
    const stage = await start({ ...NO_HISTORY, automation: { retry: true } });
    const first = await incidentWithThread(stage, {}, [NO_ROOM]);
    expect(await tell(stage, first, 'category disk_ful')).toContain('Did you mean `disk_full`?');
    expect(await tell(stage, first, 'category rspec_failure')).toContain('`rspec_failure` from now on');
    const second = await incidentWithThread(stage, {}, [{ ...NO_ROOM, name: 'docs' }]);

    for (const incident of [first, second]) expect(threadOf(stage, incident)).toContain('| `rspec_failure` |');
    expect(repliesOn(stage, second)).toEqual([]);
  });

  it('ties the cluster to a known issue, unless that is confidential', async () => {
    const stage = await start();
    const open = (fields) => stage.gitlab.tracker.open(stage.tracker, stage.oncall, fields);
    const [known, secret] = [open({ title: 'Disks fill up' }), open({ confidential: true })];
    const first = await incidentWithThread(stage, {}, [NO_ROOM]);
    expect(await tell(stage, first, `track #${secret.iid}`)).toContain('I found no issue');
    expect(await tell(stage, first, `track #${known.iid}`)).toContain('is tracked in');
    const second = await incidentWithThread(stage, {}, [NO_ROOM]);

    for (const incident of [first, second])
      expect(threadOf(stage, incident)).toContain(`Tracked in [\`#1\`](${known.url})`);
  });

  it('by label outranks a transient guess once it has been made twice', async () => {
    const stage = await start({ ...NO_HISTORY, automation: { retry: true } });
    const labels = ['master:broken', `${RCA}caching`];
    for (const name of ['one', 'two'])
      stage.gitlab.tracker.label(await incidentWithThread(stage, {}, [{ ...NO_ROOM, name }]), stage.oncall, labels[1]);
    await stage.settle();
    const third = await incidentWithThread(stage, {}, [NO_ROOM]);

    expect([guessIn(threadOf(stage, third)), repliesOn(stage, third)]).toEqual([labels[1], []]);
  });
});

describe('a comment that begins with the bot', () => {
  it.each([
    ['help', 40, '| `track #N` |'],
    ['revret', 40, 'I have no command `revret`. `@rca-bot help` lists them.'],
    ['reanalize', 40, 'Did you mean `reanalyze`?'],
    ['not !7', 40, '`!7` is not among my suspects'],
    ['not !7, which came after !1', 40, '`!7` is not among my suspects'],
    ['blame !1 !2', 40, 'I changed nothing. `blame` takes one merge request at a time.'],
    ['not !1, acme/app!2', 40, '`not` takes one merge request'],
    ['revert !1 and !2', 40, '`revert` takes one merge request'],
    ['revert other/lib!1', 40, 'That merge request is in another project'],
    ['not https://gitlab.example.com/other/app/-/merge_requests/1', 40, 'That merge request is in another project'],
    ['not app!7', 40, '`!7` is not among my suspects'],
    ['not https://gitlab.example.com/acme/app/-/merge_requests/7/diffs', 40, '`!7` is not among my suspects'],
    ['bisect stop', 40, 'To stop a bisection, cancel the pipeline'],
    ['revert cancel', 40, 'I have no command `revert cancel`'],
    ['not !1', 10, '`not` needs the Reporter role'],
  ])('"%s" at access level %i is answered', async (text, role, answer) => {
    const { stage, incident } = await brokenBranch(runningStage);
    stage.tracker.roles.set(stage.oncall.id, role);

    expect(await tell(stage, incident, text)).toContain(answer);
    expect(threadOf(stage, incident)).toContain('acme/app!1');
  });

  it.each([
    'was right about the selection gap here',
    'not sure that this is the cause',
    'revert is not needed',
    "retry didn't help",
  ])('"%s" is talk', async (text) => {
    const { stage, incident } = await brokenBranch(runningStage);

    expect(await tell(stage, incident, text)).toBe('');
  });
});

it.each([
  ['ci_confg', [expect.stringContaining(`Did you mean \`${RCA}ci_config\`?`)]],
  ['gitaly', []],
])('the label %s is pointed out once if it looks misspelt', async (id, replies) => {
  const { stage, incident } = await brokenBranch(runningStage);
  stage.gitlab.tracker.label(incident, stage.oncall, RCA + id);
  await stage.settle();
  await startBot(stage, OPEN);

  expect(repliesOn(stage, incident)).toEqual(replies);
});

describe('a transient category, where the job has another break,', () => {
  it('leaves a later break its suspect', async () => {
    const { stage, branch, incident } = await brokenBranch(runningStage);
    branch.land(ORDER);
    await branch.ran([specs(USER, ORDER)]);

    expect(await tell(stage, incident, 'category dns_failure')).toContain('`dns_failure` from now on');
    expect(paragraphsOf(stage, incident)[0]).toMatch(/Order.*Most likely \[`acme\/app!2`\]/);
  });

  it('is refused if both began in one run', async () => {
    const stage = await runningStage(OPEN);
    const branch = busyBranch(stage);
    for (const subject of [USER, ORDER]) branch.land(subject);
    await branch.ran([specs(USER, ORDER)]);
    const [incident] = incidentsOn(stage);

    expect(await tell(stage, incident, 'category dns_failure')).toContain('I changed nothing');
    expect(threadOf(stage, incident)).not.toContain('dns_failure');
  });
});
