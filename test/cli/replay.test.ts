import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { DAY } from '../../src/model/time.js';
import { runCli, startCli } from '../support/cli.js';
import { breakPlanter, expectedScore } from '../support/planted-year.js';
import { emptyStage, scratchDir } from '../support/stage.js';

async function history(...kinds) {
  const stage = await emptyStage({ at: Date.now() - 20 * DAY });
  const { planted, plant } = breakPlanter(stage, new SeededRandom(1));
  for (const kind of kinds) plant(kind);
  const { GITLAB_URL, GITLAB_TOKEN, RCA_PROJECT, RCA_WATCH } = stage.env;
  const options = { env: { GITLAB_URL, GITLAB_TOKEN, RCA_PROJECT, RCA_WATCH }, cwd: scratchDir() };
  return { stage, planted, options, requests: stage.gitlab.requests };
}

describe('replay', () => {
  it('scores past breaks, only reads, leaves the bot its database, and then asks only what is new', async () => {
    const { stage, planted, options, requests } = await history(
      'reverted',
      'decoy',
      'overlapping',
      'fullDisk',
      'erased',
    );
    const { code, stdout } = await runCli(['replay'], options);

    expect(code).toBe(0);
    expect(stdout).toMatch(/^6 breaks in \d+ pipelines of acme\/app \(main\) since \d{4}-\d\d-\d\d\.\nTime to fix: /);
    expect(stdout).toMatch(/culprit in 3 of 4 \(75%\)\.\n {2}high confidence +3 of 4/);
    expect(stdout).toMatch(/the label in 3 of 4 \(75%\)/);
    expect(stdout).toContain('1  the log is erased');
    const { pipeline, named, reverted } = planted[1];
    expect(stdout).toContain(`pipeline  ${pipeline.url}\n    suspect   ${named} (high)\n    culprit   ${reverted}\n`);
    expect(requests.filter(({ method }) => method !== 'GET')).toEqual([]);
    expect(readdirSync(path.join(options.cwd, 'data'))).toEqual(['replay']);

    requests.length = 0;
    // The simulator speaks no PostgreSQL, so opening this would fail.
    options.env.DATABASE_URL = `postgres://${new URL(stage.gitlab.url).host}/bot`;
    expect(JSON.parse((await runCli(['replay', '--json'], options)).stdout)).toMatchObject(expectedScore(planted));
    expect(requests.filter(({ path }) => /\/(pipelines|jobs|repository|merge_requests|issues)\//.test(path))).toEqual(
      [],
    );
  });

  it('resumes after it is killed, and passes over what it cannot read until it can', async () => {
    const { stage, planted, options, requests } = await history('reverted', 'pushedAndReverted', 'fixedForward');
    const { faults } = stage.gitlab;
    const [first, second] = planted.map(({ pipeline }) => pipeline);
    faults.push({ path: new RegExp(`compare.*to=${second.sha}`), status: 'hang', times: 1 });
    const { child, done } = startCli(['replay'], options);
    await vi.waitUntil(() => faults[0].times === 0, { timeout: 50_000 });
    child.kill('SIGKILL');
    await done;

    const logsRead = requests.flatMap(({ path }) => (path.endsWith('/trace') ? path : []));
    expect(logsRead).not.toEqual([]);
    requests.length = 0;
    const newest = stage.gitlab.pipelines.run(stage.project, [{ name: 'build', status: 'success' }]);
    faults.push({ path: new RegExp(`pipelines/(${newest.id}|${second.id})/jobs`), status: 502 });
    const resumed = await runCli(['replay', '--json'], options);
    expect(resumed.code).toBe(0);
    expect(resumed.stderr).toContain(`Could not read ${newest.url}`);
    expect(JSON.parse(resumed.stdout)).toMatchObject({
      breaks: 3,
      projects: [{ unreadPipelines: 1 }],
      suspects: { right: 1, total: 1, unscored: { unreadable: 1, no_revert: 1 } },
    });
    const again = new RegExp(`label_events|pipelines/${first.id}/|to=${first.sha}`);
    expect(requests.filter(({ path }) => again.test(path) || logsRead.includes(path))).toEqual([]);

    faults.length = 0;
    expect(JSON.parse((await runCli(['replay', '--json'], options)).stdout)).toMatchObject(expectedScore(planted));
  });
});
