import { describe, expect, it } from 'vitest';
import { unreachableIn } from '../../src/breaks/timeline/unreachable.js';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import { queueScheduledWork } from '../../src/server/schedules.js';
import { busyBranch, incidentsOn, LINT, OPEN, paragraphsOf } from '../support/busy-branch.js';
import { runningStage, threadOf } from '../support/stage.js';

const HOST = 'files.example.com';
const cannotResolve = (host = HOST, name = 'assets') => ({
  name,
  log: failedTrace('./fetch.sh', `curl: (6) Could not resolve host: ${host}`),
});
const ASSETS = { name: 'assets', status: 'success' };
const editing = (diff) => ({ files: ['fetch.sh'], diffs: { 'fetch.sh': { diff: `@@ -1,1 +1,1 @@\n${diff}\n` } } });
const ADDS_HOST = editing(`-curl https://old.example.com/a\n+curl https://${HOST}/a`);
const KEEPS_HOST = editing(`-curl https://${HOST}/a\n+curl -f https://${HOST}/a`);
const retries = (stage) => stage.gitlab.requests.filter(({ path }) => path.endsWith('/retry')).length;

async function green(settings = {}, env = {}) {
  const stage = await runningStage({ ...OPEN, ...settings }, env);
  const branch = busyBranch(stage);
  branch.run([ASSETS, LINT]);
  const open = (change, project = stage.project) =>
    stage.gitlab.repositories.open(project, { title: 'Tidy up', author: stage.oncall, ...change });
  const land = (change, project) => stage.gitlab.repositories.merge(open(change, project));
  const thread = () => threadOf(stage, incidentsOn(stage)[0]);
  return { stage, branch, open, land, thread };
}

describe('a failure that looks transient', () => {
  it('is put down to the change that added the host, and is not retried', async () => {
    const { stage, branch, land, thread } = await green({ automation: { retry: true } });
    land(ADDS_HOST);
    land({ files: ['app/a.rb'] });
    await branch.ran([cannotResolve(), LINT]);
    await stage.advance(5 * MINUTE);

    expect(paragraphsOf(stage, incidentsOn(stage)[0])[0]).toMatch(
      /Most likely.*!1.*added `files.example.com` to `fetch.sh`/,
    );
    expect(thread()).not.toContain('probably pass');
    expect(retries(stage)).toBe(0);
  });

  it('stays transient if the host was in use before the change', async () => {
    const { branch, land, thread } = await green();
    land(KEEPS_HOST);
    await branch.ran([cannotResolve(), LINT]);

    expect(thread()).toContain('A retry will probably pass');
    expect(thread()).not.toContain('!1');
  });

  it.each(['a retry', 'the next pipeline'])('gets suspects when it survives %s while other jobs pass', async (how) => {
    const { stage, branch, land, thread } = await green();
    land({ files: ['app/a.rb'] });
    const { jobs } = await branch.ran([cannotResolve(), LINT]);
    if (how === 'a retry') stage.gitlab.pipelines.retry(jobs[0], cannotResolve());
    else branch.run([cannotResolve(), LINT], { sha: branch.push().sha });
    await stage.settle();

    expect(thread()).toContain('acme/app!1');
    expect(thread()).not.toMatch(/probably pass|Next: retry|Most likely/);
  });

  it('stays transient when it fails many jobs, but promises nothing once it has failed again', async () => {
    const { branch, land, thread } = await green();
    const jobs = [...['assets', 'docs', 'pack'].map((name) => cannotResolve(HOST, name)), LINT];
    land({ files: ['app/a.rb'] });
    await branch.ran(jobs);
    branch.push();
    await branch.ran(jobs);

    expect(thread()).toContain('Next: retry');
    expect(thread()).not.toMatch(/probably pass|acme\/app!1/);
  });

  it('gets suspects when it has failed many jobs for hours', async () => {
    const { stage, branch, land, thread } = await green();
    land({ files: ['app/a.rb'] });
    for (const _ of [1, 2, 3]) {
      await branch.ran(['assets', 'docs', 'pack'].map((name) => cannotResolve(HOST, name)));
      stage.clock.now += 70 * MINUTE;
      branch.push();
    }

    expect(thread()).toContain('acme/app!1');
    expect(thread()).not.toContain('Next: retry');
  });

  it('becomes an outage when a second project has it too', async () => {
    const { stage } = await green({ openIncidents: { enabled: true, groups: true } }, { RCA_WATCH: 'acme' });
    const projects = ['a', 'b'].map((name) => stage.gitlab.addProject(`acme/${name}`));
    for (const each of projects.map((project) => busyBranch(stage, project))) {
      for (const _ of [1, 2]) each.run([cannotResolve(), LINT], { sha: each.push().sha });
      await queueScheduledWork(stage.running.app.context);
      await stage.settle();
    }

    expect(incidentsOn(stage).map((incident) => paragraphsOf(stage, incident)[0])).toEqual([
      expect.stringContaining('An outage is failing 2 projects'),
    ]);
  });

  it('is one outage when no runner picks up the jobs of several projects', async () => {
    const { stage } = await green({ openIncidents: { enabled: true, groups: true } }, { RCA_WATCH: 'acme' });
    for (const name of ['a', 'b'])
      busyBranch(stage, stage.gitlab.addProject(`acme/${name}`)).run([
        { name: 'build', status: 'pending', tags: ['linux'] },
      ]);
    stage.clock.now += 31 * MINUTE;
    await queueScheduledWork(stage.running.app.context);
    await stage.settle();

    expect(incidentsOn(stage).map((incident) => paragraphsOf(stage, incident)[0])).toEqual([
      expect.stringMatching(/An outage is failing 2 projects.*No runner picked it up/),
    ]);
  });

  it('stays an outage in several projects, apart from one whose change added its host', async () => {
    const { stage, land } = await green({ openIncidents: { enabled: true, groups: true } }, { RCA_WATCH: 'acme' });
    const projects = ['a', 'b', 'c'].map((name) => stage.gitlab.addProject(`acme/${name}`));
    const branches = projects.map((project) => busyBranch(stage, project));
    land(ADDS_HOST, projects[2]);
    for (const _ of [1, 2])
      for (const [index, each] of branches.entries()) {
        each.push();
        each.run([cannotResolve(index === 2 ? HOST : 'mirror.example.com'), LINT]);
      }
    await queueScheduledWork(stage.running.app.context);
    await stage.settle();

    expect(
      incidentsOn(stage)
        .map((incident) => paragraphsOf(stage, incident)[0])
        .sort(),
    ).toEqual([
      expect.stringContaining('An outage is failing 2 projects'),
      expect.stringMatching(/Most likely.*acme\/c!1/),
    ]);
  });
});

describe("a merge request's network failure", () => {
  async function noteAfter(change, runs, before = async (_) => {}) {
    const world = await green({ mergeRequestNotes: { enabled: true } });
    await before(world);
    const request = world.open(change);
    for (let run = 0; run < runs; run++) {
      world.stage.clock.now += MINUTE;
      world.stage.gitlab.repositories.test(request, [cannotResolve(), LINT], 'merge');
      await world.stage.settle();
    }
    return withoutMarker(request.notes?.[0]?.body ?? '');
  }

  it('is excused the first time', async () => expect(await noteAfter(KEEPS_HOST, 1)).toContain('not your fault'));
  it('is not excused if its diff adds the host', async () => expect(await noteAfter(ADDS_HOST, 1)).toBe(''));
  it('is not excused a second time', async () =>
    expect(await noteAfter(KEEPS_HOST, 2)).not.toContain('not your fault'));
  it("is the target's where it lasts there", async () => {
    const note = await noteAfter({ files: ['a.rb'] }, 1, async ({ land, branch }) => {
      land(ADDS_HOST);
      await branch.ran([cannotResolve(), LINT]);
    });
    expect(note).toContain('fails the same way on `main`');
  });
});

it.each([
  ['npm error network getaddrinfo ENOTFOUND cache.example.de', 'cache.example.de'],
  ['dial tcp: lookup minio on 10.0.0.2:53: no such host', 'minio'],
  ["HTTPSConnectionPool(host='api.example.fr', port=443): Max retries exceeded", 'api.example.fr'],
  ["wget: bad address 'assets-v2'", 'assets-v2'],
  ['ssh: Could not resolve hostname deploy7: Name or service not known', 'deploy7'],
  ['java.net.UnknownHostException: nexus.example.nl', 'nexus.example.nl'],
  ['curl: (28) Failed to connect to example.com port 8443 after 130000 ms', 'example.com:8443'],
])('finds the host in %s', (text, name) => {
  expect(unreachableIn({ transient: true, evidence: { text }, excerpt: [] }, {})).toContainEqual({
    kind: 'host',
    name,
  });
});
