import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { readMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import { chatServer, incidentsOn, OPEN, specs, USER } from '../support/busy-branch.js';
import { onEachDatabase } from '../support/databases.js';
import { deployment, PATIENCE } from '../support/deployment.js';
import { CI_FILE, contains, finish, onProbe, probeBranches, probesOn } from '../support/probes.js';
import { dice, storm } from './weather.js';

const SEEDS = (process.env.FAULT_SEEDS ?? '1').split(',').map(Number);

onEachDatabase('under seeded faults and crashes', (newDatabase) => {
  it.each(SEEDS)(
    'seed %i: the incident, the note, each probe, the revert and the replies come once, and chat hears of both ends',
    { timeout: 10 * MINUTE },
    async (seed) => {
      const rolls = dice(seed);
      const chat = await chatServer();
      const env = { ...(await newDatabase()), RCA_NOTES_PER_MINUTE: '10000', RCA_CHAT_WEBHOOK_URL: chat.url };
      const escalation = [{ afterMinutes: 1, mention: ['lead'] }];
      const settings = {
        ...OPEN,
        escalation,
        bisect: { jobs: ['rspec'] },
        mergeRequestNotes: { enabled: true },
        sweepSchedule: '*/3 * * * * *',
      };
      const { stage, serve, killAll, jump } = await deployment(env, { settings });
      const { gitlab, project, oncall } = stage;
      const { repositories, pipelines, tracker } = gitlab;

      /** Does it in a storm that ends in a crash, and then lets a new process finish the work. */
      async function survive(act, posted, expected) {
        const calm = storm(gitlab, rolls);
        await serve();
        const from = gitlab.requests.length;
        act();
        const writes = 1 + rolls.below(3);
        for (
          let waited = 0;
          waited < 600 && gitlab.requests.slice(from).filter(({ method }) => method !== 'GET').length < writes;
          waited++
        )
          await sleep(5);
        await killAll();
        await calm();
        // Twice, since a write in doubt is looked for once more after a minute.
        for (const last of [false, true]) {
          await jump(3 * MINUTE);
          const replica = await serve();
          await (last ? vi.waitFor(() => expect(posted()).toEqual(expected), PATIENCE) : sleep(1500));
          replica.child.kill('SIGTERM');
          await replica.done;
        }
        expect(posted()).toEqual(expected);
      }
      const kinds = () =>
        incidentsOn(stage).map(({ discussions }) =>
          discussions.flatMap(({ notes }) => notes.flatMap(({ body }) => readMarker(body)?.kind ?? [])),
        );
      const reverts = () => project.mergeRequests.filter(({ author }) => author === stage.bot);

      repositories.push(project, 'Start', ['README.md']).ciFile = CI_FILE;
      pipelines.run(project, [specs()]);
      repositories.merge(repositories.open(project, { title: 'Rework user', author: oncall, files: [sourceOf(USER)] }));
      const bystander = repositories.open(project, { title: 'Other', author: oncall, files: [] });
      await survive(
        () => [pipelines.run(project, [specs(USER)]), repositories.test(bystander, [specs(USER)], 'merge')],
        () => [kinds().map(([first]) => first), bystander.notes?.length],
        [['thread'], 1],
      );
      await survive(() => {}, kinds, [['thread', 'escalation']]);
      onProbe(gitlab, (probe) =>
        setTimeout(finish, 50, gitlab, probe, contains(probe, project.head) ? specs(USER) : specs()),
      );
      await survive(
        () => tracker.comment(incidentsOn(stage)[0], oncall, '@rca-bot bisect'),
        () => ({ notes: kinds(), probes: probesOn(gitlab).length, branches: probeBranches(project) }),
        { notes: [['thread', 'escalation', 'bisect']], probes: 3, branches: [] },
      );
      await survive(
        () => tracker.comment(incidentsOn(stage)[0], oncall, '@rca-bot revert'),
        () => [kinds(), reverts().map(({ commits }) => commits[0].parents[0] === project.head)],
        [[['thread', 'escalation', 'bisect', 'revert']], [true]],
      );
      await survive(
        () => [repositories.merge(reverts()[0]), pipelines.run(project, [specs()])],
        () => [kinds(), bystander.notes.map(({ body }) => /; rebase|rebase now/.exec(body)?.[0])],
        [[['thread', 'escalation', 'bisect', 'revert', 'recovery']], ['; rebase', 'rebase now']],
      );
      // A kill just after a message was accepted repeats it.
      const heard = () => [
        ...new Set(chat.messages.map(({ text }) => /(red|green)_circle/.exec(text)?.[1] ?? 'bisected')),
      ];
      await serve();
      await vi.waitFor(() => expect(heard()).toEqual(['red', 'bisected', 'green']), PATIENCE);
    },
  );
});
