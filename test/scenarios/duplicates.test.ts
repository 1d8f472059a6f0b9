import { expect, it } from 'vitest';
import { DAY, HOUR } from '../../src/model/time.js';
import { busyBranch, ORDER, paragraphsOf, specs, USER } from '../support/busy-branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import { guessIn, NO_HISTORY, RCA, repliesOn, startBot, threadOf } from '../support/stage.js';

const SETTINGS = { ...NO_HISTORY, triagers: ['oncall'] };

throughServeAndSweep('a second incident about one break', (start) => {
  /** As by an automation that opens one for every red pipeline. The bot sees both at once. */
  async function twoIncidents(firstFields = {}) {
    const stage = await start(SETTINGS);
    const branch = busyBranch(stage);
    branch.land(USER);
    const first = stage.openIncident(branch.run([specs(USER)]), firstFields);
    branch.push();
    const second = stage.openIncident(branch.run([specs(USER)]));
    await stage.settle();
    return { stage, branch, first, second, tracker: stage.gitlab.tracker };
  }

  it('leads with the first, offers /duplicate, and leaves the reminders to the first', async () => {
    const { stage, branch, first, second } = await twoIncidents();
    const [lead, offer, command] = paragraphsOf(stage, second);

    expect(lead).toMatch(/^\*\*Probably a duplicate of \[`#1`\]\*\*\. \*\*`user::User.*Next: revert it/);
    expect(offer).toBe('If it is one, close it with this comment. It then needs no label.');
    expect(command).toBe('```\n/duplicate #1\n```');
    expect(threadOf(stage, second).match(/`#1`/g)).toHaveLength(1);
    expect(threadOf(stage, first)).not.toContain('duplicate');

    await stage.advance(5 * HOUR);
    branch.push();
    await branch.ran([specs()]);
    expect(repliesOn(stage, first)).toHaveLength(2);
    expect(repliesOn(stage, second)).toEqual([]);
  });

  it('says so still when the first is closed and the database is gone', async () => {
    const { stage, first, second, tracker } = await twoIncidents();
    tracker.label(first, stage.oncall, `${RCA}code_change`);
    tracker.close(first, stage.oncall);
    await startBot(stage, SETTINGS);
    await stage.advance(4 * DAY);
    tracker.comment(second, stage.oncall, 'Looking.');
    await stage.advance(5 * HOUR);

    expect(paragraphsOf(stage, second)[0]).toContain('**Probably a duplicate of [`#1`]**, which is closed.');
    expect(repliesOn(stage, second)).toEqual([]);
  });

  it('asks for no label once it is closed as a duplicate', async () => {
    const { stage, first, second, tracker } = await twoIncidents();
    const guess = guessIn(threadOf(stage, second));
    tracker.close(second, stage.oncall, { duplicateOf: first });
    await stage.advance(HOUR);

    expect(threadOf(stage, second)).not.toMatch(/Before closing|\/duplicate/);
    expect(guessIn(threadOf(stage, second))).toBe(guess);
    expect(repliesOn(stage, second)).toEqual([]);
    expect(await stage.running.app.context.store.incidents.numbered([second.iid])).toMatchObject([{ excused: true }]);
  });

  it('is the one that counts if the first is closed as its duplicate', async () => {
    const { stage, first, second, tracker } = await twoIncidents();
    tracker.close(first, stage.oncall, { duplicateOf: second });
    await stage.advance(5 * HOUR);

    expect(threadOf(stage, second)).not.toContain('duplicate');
    expect(repliesOn(stage, second)).toEqual([expect.stringContaining('no root-cause label yet')]);
  });

  it('is no duplicate once it has a break of its own', async () => {
    const { stage, branch, first, second, tracker } = await twoIncidents();
    tracker.close(first, stage.automation);
    await stage.advance(HOUR);
    branch.land(ORDER);
    await branch.ran([specs(USER, ORDER)]);
    await stage.advance(4 * HOUR);

    expect(threadOf(stage, second)).not.toContain('duplicate');
    expect(repliesOn(stage, second)).toEqual([expect.stringContaining('no root-cause label yet')]);
  });

  it('does not name a confidential one', async () => {
    const { stage, second } = await twoIncidents({ confidential: true });

    expect(threadOf(stage, second)).not.toMatch(/duplicate|#1/);
  });
});
