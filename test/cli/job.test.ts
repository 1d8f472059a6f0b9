import { describe, expect, it } from 'vitest';
import type { Call } from '../../src/simulator/call.js';
import { ciProject, TOKEN } from '../support/ci-project.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { NO_SPACE, unfinishedLog } from '../support/job-logs.js';

const AFTER_SCRIPT = 'Running after_script\nRunning after script...\n$ rca-bot job\n';

/** A job in its after_script, whose log at GitLab still ends before the failure. */
async function runningJob() {
  const events: object[] = [];
  const track = ({ request, user }: Call) => {
    events.push({ by: user.username, ...request.body });
    return {};
  };
  const { gitlab, project } = await ciProject({ 'POST /usage_data/track_event': track });
  const [job] = gitlab.pipelines.run(project, [
    { name: 'build', status: 'running', log: unfinishedLog('compiling') },
  ]).jobs;
  const env = {
    CI_JOB_STATUS: 'failed',
    CI_SERVER_URL: gitlab.url,
    CI_PROJECT_ID: String(project.id),
    CI_PROJECT_NAMESPACE_ID: '9',
    CI_JOB_ID: String(job.id),
    CI_JOB_URL: job.url,
    PROJECT_TOKEN_FOR_CI_SCRIPTS_API_USAGE: TOKEN,
  };
  return { gitlab, project, job, env, events };
}

/** Plays the runner, which sends the rest of the log only after the command has asked for it once. */
async function runInJob({ gitlab, job, env }: Awaited<ReturnType<typeof runningJob>>, args: string[], more = {}) {
  const { output, done } = startCli(['job', ...args], { env: { ...env, ...more } });
  await expect.poll(() => gitlab.requests.length > 0 && output.stderr, { timeout: 30_000 }).toBeTruthy();
  job.log += `${NO_SPACE}\n${AFTER_SCRIPT}${output.stderr}`;
  return done;
}

describe('job', () => {
  it('waits until the log has caught up, and prints the verdict', async () => {
    const running = await runningJob();
    const { code, stdout } = await runInJob(running, ['--json']);
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ source: running.job.url, category: 'disk_full', confidence: 'high' });
    expect(running.gitlab.requests.length).toBeGreaterThan(1);
    expect(running.events).toEqual([]);
  });

  it('prints nothing that changes the verdict on the finished log', async () => {
    const running = await runningJob();
    const { stdout } = await runInJob(running, []);
    const cwd = folderWith({ 'job.log': `${running.job.log}${stdout}ERROR: Job failed: exit code 1\n` });
    const later = JSON.parse((await runCli(['classify', '--json', 'job.log'], { cwd })).stdout);
    expect(later).toMatchObject({ category: 'disk_full', evidence: { line: 4, text: NO_SPACE } });
  });

  it("pushes GitLab's event with --track, under the token for events", async () => {
    const running = await runningJob();
    running.gitlab.addUser('events', { token: 'token-for-events' });
    await runInJob(running, ['--track'], { CI_INTERNAL_EVENTS_TOKEN: 'token-for-events' });
    expect(running.events).toEqual([
      {
        by: 'events',
        event: 'glci_job_failed',
        send_to_snowplow: true,
        namespace_id: 9,
        project_id: running.project.id,
        additional_properties: { label: String(running.job.id), property: 'disk_full' },
      },
    ]);
  });

  it('gives up on a log that stays behind, and says so at low confidence', async () => {
    const { job, env } = await runningJob();
    job.log = unfinishedLog(NO_SPACE);
    const { stdout, stderr } = await runCli(['job', '--json', '--wait', '0'], { env });
    expect(JSON.parse(stdout)).toMatchObject({ category: 'disk_full', confidence: 'low' });
    expect(stderr).toContain('did not catch up');
  });

  it('does not wait for a log that was cut', async () => {
    const { gitlab, job, env } = await runningJob();
    job.log += "Job's log exceeded limit of 4194304 bytes.\n";
    expect(JSON.parse((await runCli(['job', '--json'], { env })).stdout).truncated).toBe(true);
    expect(gitlab.requests).toHaveLength(1);
  });

  it.each(['success', 'canceled', undefined])('does nothing when the status is %s', async (CI_JOB_STATUS) => {
    const { gitlab, env } = await runningJob();
    expect(await runCli(['job'], { env: { ...env, CI_JOB_STATUS } })).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(gitlab.requests).toEqual([]);
  });

  it.each([
    [[], { PROJECT_TOKEN_FOR_CI_SCRIPTS_API_USAGE: '' }, 'CI_JOB_TOKEN cannot read logs'],
    [[], { GITLAB_TOKEN: 'expired' }, '401'],
    [[], { CI_JOB_ID: '' }, 'CI_JOB_ID'],
    [['--rules', 'gone.yml'], {}, 'gone.yml'],
    [['--trak'], {}, 'unknown option'],
    [['--wait', '0', '--track'], { CI_INTERNAL_EVENTS_TOKEN: 'expired' }, 'CI_INTERNAL_EVENTS_TOKEN is wrong'],
  ])('exits with 0 and names the cause: %j %j', async (args, more, cause) => {
    const { env } = await runningJob();
    const { code, stderr } = await runCli(['job', ...args], { env: { ...env, ...more } });
    expect([code, stderr]).toEqual([0, expect.stringContaining(cause)]);
  });
});
