import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { breakMain, incidentWithThread, repliesOn, runningStage, threadOf } from '../support/stage.js';

describe('a fault stays where it happened', () => {
  it.each([[['link']], [['link', 'x-next-page', 'x-page', 'x-total', 'x-total-pages']]])(
    'when a proxy strips %j',
    async (headers) => {
      const stage = await runningStage();
      stage.gitlab.strippedHeaders = headers;
      stage.gitlab.webhooks.dropping = true;
      const incident = breakMain(stage);
      for (let count = 0; count < 120; count++) stage.gitlab.tracker.comment(incident, stage.oncall, 'Looking.');
      for (const _ of [1, 2]) {
        await stage.running.app.context.store.queue.enqueue(
          { kind: 'incident', projectId: stage.tracker.id, iid: incident.iid },
          'prompt',
        );
        await stage.advance(5 * MINUTE);
      }

      expect(stage.said(incident)).toHaveLength(1);
    },
  );

  it('when the look-up of users is rate limited for ten minutes', async () => {
    const stage = await runningStage();
    stage.gitlab.faults.push({ path: /^\/users\//, status: 429, headers: { 'retry-after': '600' } });

    expect(threadOf(stage, await incidentWithThread(stage))).toContain('user_spec.rb');
  });

  it.each([1, 2])('when an incident answers 404 in passing, %i times', async (times) => {
    const stage = await runningStage({ triagers: ['oncall'] });
    const incident = await incidentWithThread(stage);
    stage.gitlab.faults.push({ method: 'GET', path: /issues\/1$/, status: 404, times });
    await stage.advance(4 * HOUR);

    expect(await stage.running.app.context.store.incidents.openedIn({ since: 0 })).toHaveLength(1);
    await stage.advance(10 * MINUTE);
    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('no root-cause label yet')]);
  });
});
