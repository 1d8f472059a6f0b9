import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { FAILING_SPEC } from '../../src/demo/sample-logs.js';
import { HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import { onEachDatabase } from '../support/databases.js';
import { deployment, PATIENCE } from '../support/deployment.js';
import { Ledger } from './invariant.js';
import { dice, storm } from './weather.js';

const SEEDS = (process.env.FAULT_SEEDS ?? '1').split(',').map(Number);
const SHIFTS = Number(process.env.FAULT_SHIFTS ?? 2);
const CRASHES_PER_SHIFT = Number(process.env.FAULT_CRASHES ?? 1);

// No multiple of it comes near a reminder's hour, and the second shift is on Monday, after the summary is due.
const SHIFT = 13 * HOUR;
const SUNDAY_NIGHT = Date.parse('2026-12-13T22:00:00Z');

onEachDatabase('under seeded faults', (newDatabase) => {
  it.each(SEEDS)(
    'seed %i: every incident has one thread, every due reminder is sent once, and every week has one summary',
    { timeout: SHIFTS * (CRASHES_PER_SHIFT + 2) * MINUTE },
    async (seed) => {
      const rolls = dice(seed);
      // A spent note budget would hold the recovery up for a real minute.
      const database = { ...(await newDatabase()), RCA_NOTES_PER_MINUTE: '10000' };
      const settings = { triagers: ['oncall'], summary: { enabled: true }, sweepSchedule: '*/3 * * * * *' };
      const { stage, start, serve, killAll, jump } = await deployment(database, { at: SUNDAY_NIGHT, settings });
      const { gitlab } = stage;
      gitlab.limits.notesPerMinute = 10_000;
      const ledger = new Ledger(stage);
      const startReplicas = () => Promise.all(database.DATABASE_URL ? [serve(), serve()] : [serve()]);

      /** Works in a storm, beside a `sweep`, until some call or write has arrived, and is killed there. */
      async function crash() {
        const calm = storm(gitlab, rolls);
        const replicas = await startReplicas();
        start(['sweep']);
        const from = gitlab.requests.length;
        // Each on a branch of its own, since a duplicate is owed no reminder.
        for (let count = 0; count < 4; count++) {
          const ref = `release-${stage.tracker.issues.length}`;
          stage.openIncident(gitlab.pipelines.run(stage.project, [{ name: 'rspec', log: FAILING_SPEC }], { ref }));
        }
        const [calls, writes] = [20 + rolls.below(200), 2 + rolls.below(5)];
        for (let waited = 0; waited < 1000; waited++) {
          const since = gitlab.requests.slice(from);
          if (since.length >= calls || since.filter(({ method }) => method !== 'GET').length >= writes) break;
          await sleep(5);
        }
        expect(replicas.filter(({ child }) => child.exitCode !== null).map(({ output }) => output.stderr)).toEqual([]);
        await killAll();
        await calm();
        await jump(rolls.pick([0, 15, 70]) * SECOND);
      }

      async function recover() {
        await jump(2 * MINUTE);
        ledger.update();
        const replicas = await startReplicas();
        await vi.waitFor(() => expect(ledger.posted()).toEqual(ledger.owed()), PATIENCE);
        // Stopping cleanly lets out anything that was about to be posted twice.
        for (const { child } of replicas) child.kill('SIGTERM');
        for (const { done } of replicas) expect((await done).code).toBe(0);
        expect(await start(['sweep']).done).toMatchObject({ code: 0 });
        expect(ledger.posted()).toEqual(ledger.owed());
      }

      for (let shift = 0; shift < SHIFTS; shift++) {
        if (shift > 0) {
          gitlab.tracker.close(
            rolls.pick(stage.tracker.issues.filter(({ type }) => type === 'incident')),
            stage.oncall,
          );
          await jump(SUNDAY_NIGHT + shift * SHIFT - stage.clock.now);
        }
        if (shift > 1 && rolls.below(3) === 0) Object.assign(database, await newDatabase());
        for (let count = 0; count < CRASHES_PER_SHIFT; count++) await crash();
        await recover();
      }
      // Nothing landed more than a minute late, so there was never a double to tidy away.
      expect(gitlab.requests.filter(({ method }) => method === 'DELETE')).toEqual([]);
    },
  );
});
