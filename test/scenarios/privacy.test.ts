import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { FAILING_SPEC, failedTrace } from '../../src/demo/sample-logs.js';
import {
  discussionOf,
  emptyStage,
  incidentWithThread,
  markerOf,
  runningStage,
  scratchDir,
  startBot,
  threadOf,
} from '../support/stage.js';

const everythingIn = (incident) => discussionOf(incident).notes[0].body + JSON.stringify(markerOf(incident));

function secretPipeline(stage, projectPath) {
  const project = stage.gitlab.addProject(projectPath);
  const pipeline = stage.gitlab.pipelines.run(project, [{ name: 'payroll', log: FAILING_SPEC }]);
  const asked = () =>
    stage.gitlab.requests.filter(
      ({ path }) => path.includes(`/projects/${project.id}`) || path.includes(encodeURIComponent(projectPath)),
    );
  return { pipeline, asked };
}

describe('a project that is not watched', () => {
  it.each(['acme/secret', 'acme/app-secret', 'acme/libs2/secret'])(
    'is never read, and the thread names the setting: %s',
    async (name) => {
      const stage = await emptyStage();
      stage.gitlab.addProject('acme/libs/parser');
      await startBot(stage, {}, { RCA_WATCH: 'acme/app,acme/libs' });
      const { pipeline, asked } = secretPipeline(stage, name);
      const incident = stage.openIncident(pipeline);
      await stage.settle();

      expect(threadOf(stage, incident)).toContain(`I may not read \`${name}\`. Adding it to \`RCA_WATCH\``);
      expect(asked()).toEqual([]);
    },
  );

  it('is not read as a downstream pipeline either', async () => {
    const stage = await runningStage();
    const { pipeline, asked } = secretPipeline(stage, 'acme/secret');
    const parent = stage.gitlab.pipelines.run(stage.project, []);
    stage.gitlab.pipelines.trigger(parent, { name: 'downstream' }, pipeline);
    const incident = stage.openIncident(parent);
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('I may not read `acme/secret`');
    expect(asked()).toEqual([]);
  });

  it("cannot be reached through a watched project's path", async () => {
    const stage = await runningStage();
    const { pipeline, asked } = secretPipeline(stage, 'acme/secret');
    const links = [
      `/-/jobs/${pipeline.jobs[0].id}`,
      `/-/pipelines/${pipeline.id}`,
      `/../secret/-/pipelines/${pipeline.id}`,
    ];
    const incident = stage.openIncident(pipeline, {
      title: 'main is broken',
      description: links.map((link) => stage.project.url + link).join(' '),
    });
    await stage.settle();

    expect(everythingIn(incident)).not.toMatch(/payroll|guest/);
    expect(asked()).toEqual([]);
  });

  it('is read once it is named by id', async () => {
    const stage = await emptyStage();
    const { pipeline } = secretPipeline(stage, 'acme/secret');
    await startBot(stage, {}, { RCA_PROJECT: String(stage.tracker.id), RCA_WATCH: String(pipeline.project.id) });
    const incident = stage.openIncident(pipeline);
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('expected: "guest"');
  });
});

describe('logs that are less visible than the incident', () => {
  async function publicTracker(project, settings = {}) {
    const stage = await emptyStage();
    stage.tracker.visibility = 'public';
    Object.assign(stage.project, project);
    await startBot(stage, settings);
    return stage;
  }

  it.each([{ visibility: 'private' }, { visibility: 'internal' }, { visibility: 'public', publicJobs: false }])(
    'give only categories and links: %o',
    async (project) => {
      const stage = await publicTracker(project);
      const incident = await incidentWithThread(stage, { title: 'main is broken' }, [
        { name: 'payroll', log: FAILING_SPEC },
      ]);

      expect(threadOf(stage, incident)).toMatch(/\| \[job \d+\]\(\S+\/-\/jobs\/\d+\) \| `rspec_failure` \|/);
      expect(threadOf(stage, incident)).toContain('Not everyone here may read the logs of `acme/app`');
      expect(everythingIn(incident)).not.toMatch(/payroll|guest|display_name/);
    },
  );

  it('are quoted once the setting allows it', async () => {
    const stage = await publicTracker({ visibility: 'private' });
    const incident = await incidentWithThread(stage);
    await startBot(stage, { quoteLessVisibleLogs: true });

    expect(stage.said(incident)).toEqual([expect.stringMatching(/\[`rspec`\].*expected: "guest"/s)]);
  });

  it('are quoted in a confidential incident, and withdrawn when it is made public', async () => {
    const stage = await publicTracker({ visibility: 'private' });
    const incident = await incidentWithThread(stage, { confidential: true });
    expect(threadOf(stage, incident)).toContain('expected: "guest"');

    stage.gitlab.tracker.edit(incident, stage.oncall, { confidential: false });
    await stage.settle();
    expect(everythingIn(incident)).not.toContain('guest');
  });
});

describe('untrusted text', () => {
  it('leaks no secret into the note, its marker, the database or the log', async () => {
    const dataDir = scratchDir();
    const stage = await runningStage({}, { RCA_DATA_DIR: dataDir });
    const secrets = [
      ['glpat', 'Zx81kQp0aB3dE5fG7hJ9'].join('-'),
      'hunter2hunter2',
      'tr0ub4dor',
      stage.env.GITLAB_TOKEN,
    ];
    const output = [
      `DB_PASSWORD=${secrets[1]}`,
      `tar: https://ci:${secrets[2]}@example.com/x ${secrets[0]} ${secrets[3]}: No space left on device`,
    ];
    const incident = await incidentWithThread(stage, { title: 'main is broken' }, [
      { name: `deploy ${secrets[0]}`, log: failedTrace('tar x', output.join('\n')) },
    ]);
    await stage.stopBot();

    const stored = readdirSync(dataDir).map((file) => readFileSync(path.join(dataDir, file), 'latin1'));
    const everything = [everythingIn(incident), ...stored, ...stage.logged].join('\n');
    expect(threadOf(stage, incident)).toContain('No space left on device');
    expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
  });

  it('runs no quick action', async () => {
    const stage = await runningStage();
    const hostile = FAILING_SPEC.replace(
      '            got: nil',
      '```\n/close\n</details>\n\n/label ~"oops"\n`\r``\n/confidential',
    );
    const incident = await incidentWithThread(stage, { title: 'main is broken' }, [
      { name: 'x\n/close', log: hostile },
    ]);

    expect(threadOf(stage, incident)).toContain('/close');
    expect(stage.gitlab.tracker.quickActionsRun).toEqual([]);
  });
});
