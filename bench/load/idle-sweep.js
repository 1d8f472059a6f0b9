import { FAILING_SPEC } from '../../dist/demo/sample-logs.js';
import { Stage } from '../../dist/demo/stage.js';
import { MINUTE } from '../../dist/model/time.js';
import { report } from './site.js';

export async function idleSweep() {
  const stage = await Stage.create(Date.parse('2026-12-15T09:00:00Z'));
  const { gitlab } = stage;
  gitlab.limits.notesPerMinute = Number.POSITIVE_INFINITY;
  async function callsWith(incidents) {
    for (let count = 0; count < incidents; count++) {
      const jobs = [{ name: 'rspec', log: FAILING_SPEC }];
      stage.openIncident(gitlab.pipelines.run(stage.project, jobs, { ref: `release-${count}` }));
    }
    // The first sweep still sees them as changed.
    await stage.advance(10 * MINUTE);
    await stage.sweep();
    await stage.advance(10 * MINUTE);
    const before = gitlab.requests.length;
    await stage.sweep();
    return gitlab.requests.length - before;
  }
  try {
    await stage.startBot({ env: { RCA_NOTES_PER_MINUTE: '1000000' } });
    const [few, many] = [await callsWith(1), await callsWith(99)];
    const figure = `${few} calls with 1 incident, ${many} with 100`;
    report('A sweep of 2 projects that finds nothing', figure, 'a handful a project', many === few && many <= 10);
  } finally {
    await stage.close();
  }
}
