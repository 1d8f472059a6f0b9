import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { MINUTE } from '../../src/model/time.js';
import { NoteBudgetSpent } from '../../src/model/try-later.js';
import { NoteLine } from '../../src/queue/note-line.js';
import { busyBranch, chatServer, incidentsOn, NO_RUNNER, OPEN, specs, USER } from '../support/busy-branch.js';
import { onEachDatabase, storeAt } from '../support/databases.js';
import { incidentWithThread, NO_HISTORY, RCA, repliesOn, runningStage, startBot } from '../support/stage.js';

/** One note a minute, and another incident has just had it. */
async function spentBudget(settings, env = {}) {
  const stage = await runningStage({ ...NO_HISTORY, ...settings }, { ...env, RCA_NOTES_PER_MINUTE: '1' });
  const other = await incidentWithThread(stage, { description: 'No link.' }, [{ name: 'lint', status: 'success' }]);
  const catchUp = async () => {
    for (let count = 0; count < 4; count++) await stage.advance(2 * MINUTE);
  };
  return { stage, other, catchUp };
}

describe('a spent note budget', () => {
  it('holds up neither a new incident nor its chat message, which comes once', async () => {
    const chat = await chatServer();
    const env = { RCA_CHAT_WEBHOOK_URL: chat.url };
    const { stage, other, catchUp } = await spentBudget(OPEN, env);
    stage.gitlab.tracker.close(other, stage.automation);
    const spentAt = stage.clock.now;
    busyBranch(stage).run([specs(USER)]);
    stage.clock.now = spentAt;
    await stage.settle();
    const incident = incidentsOn(stage)[1];
    expect([stage.said(incident).length, chat.messages.length]).toEqual([0, 1]);

    await catchUp();
    await startBot(stage, OPEN, env);
    expect([stage.said(incident).length, chat.messages.length]).toEqual([1, 1]);
  });

  it('holds up no label, whose explanation follows', async () => {
    const { stage, catchUp } = await spentBudget({ automation: { label: true } });
    const log = failedTrace('npm ci', 'npm error ENOSPC: no space left on device, write');
    const incident = await incidentWithThread(stage, {}, [{ name: 'build', log }]);
    expect([incident.labels, stage.said(incident)]).toEqual([['master:broken', `${RCA}infrastructure`], []]);

    await catchUp();
    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('`automation.label` is on')]);
  });

  it('holds up no retry, whose reply follows', async () => {
    const { stage, catchUp } = await spentBudget({ automation: { retry: true } });
    const incident = await incidentWithThread(stage, {}, [NO_RUNNER]);
    const attempts = () => stage.gitlab.world.pipelines[1].jobs.length;
    expect([attempts(), stage.said(incident)]).toEqual([2, []]);

    await catchUp();
    expect([attempts(), repliesOn(stage, incident)]).toEqual([2, [expect.stringContaining('I retried 1 job.')]]);
  });

  it('has as many tasks look again each minute as there will be notes', () => {
    const line = new NoteLine();
    const turnOf = (key) => line.turnOf(key, new NoteBudgetSpent(MINUTE, 2), 0) / MINUTE;

    expect(['a', 'b', 'c', 'a', 'd', 'e'].map(turnOf)).toEqual([1, 1, 2, 1, 2, 3]);
  });
});

onEachDatabase('a task that waits for the note budget', (newDatabase) => {
  it('stays due, and is taken early only for an event', async () => {
    const { queue } = await storeAt(await newDatabase(), () => 1000);
    const due = { by: 1000, kinds: ['sweep'] };
    await queue.enqueue({ kind: 'sweep' }, 'prompt');
    await queue.holdBack(await queue.claim(due), MINUTE);
    expect([await queue.hasDue(due), await queue.claim(due)]).toEqual([true, null]);

    await queue.enqueue({ kind: 'sweep' }, 'prompt');
    expect(await queue.claim(due)).toMatchObject({ key: 'sweep' });
  });
});
