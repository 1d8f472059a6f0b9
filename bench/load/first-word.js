import { SUBJECTS, sourceOf } from '../../dist/demo/sample-suite.js';
import { suiteJob } from '../../dist/demo/suite-job.js';
import { SimulatedChat } from '../../dist/simulator/chat.js';
import { report, seconds, until, withSite } from './site.js';

const BREAKS = 20;
const AT_ONCE = 5;

/** From a job's webhook, while its pipeline still runs, to the thread and to the chat message. */
export async function firstWord() {
  const chat = await SimulatedChat.start();
  const settings = { openIncidents: { enabled: true, branches: ['*'] } };
  await withSite(
    async ({ stage, idle }) => {
      const { gitlab, project, oncall, tracker } = stage;
      gitlab.latencyMs = 50;
      const times = [];
      for (let first = 0; first < BREAKS; first += AT_ONCE) {
        const refs = Array.from({ length: AT_ONCE }, (_, index) => `line-${first + index}-x`);
        gitlab.repositories.push(project, 'Mend', []);
        for (const ref of refs) gitlab.pipelines.run(project, [suiteJob('rspec', SUBJECTS, [])], { ref });
        gitlab.repositories.merge(
          gitlab.repositories.open(project, { title: 'Rework', author: oncall, files: [sourceOf(SUBJECTS[0])] }),
        );
        const running = ['rspec', 'slow'].map((name) => ({ name, status: 'running' }));
        const pipelines = refs.map((ref) => gitlab.pipelines.run(project, running, { ref }));
        await idle();

        for (const { jobs } of pipelines) gitlab.pipelines.update(jobs[0], suiteJob('rspec', SUBJECTS, [SUBJECTS[0]]));
        const waits = refs.flatMap((ref) => [
          until(() => tracker.issues.some(({ title, discussions }) => title.includes(ref) && discussions.length > 0)),
          until(() => chat.messages.some(({ text }) => text.includes(ref))),
        ]);
        times.push(...(await Promise.all(waits)));
      }
      const p95 = times.sort((a, b) => a - b)[Math.ceil(0.95 * times.length) - 1];
      report(
        `Thread and chat after a job's webhook, ${AT_ONCE} breaks at once, GitLab at 50 ms`,
        `95% within ${seconds(p95)}`,
        '10 s',
        p95 < 10_000,
      );
    },
    { settings, variables: { RCA_CHAT_WEBHOOK_URL: chat.url } },
  ).finally(() => chat.close());
}
