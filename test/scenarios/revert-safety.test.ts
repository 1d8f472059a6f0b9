import { describe, expect, it } from 'vitest';
import { configSchema } from '../../src/config/schema.js';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { MINUTE } from '../../src/model/time.js';
import {
  brokenBranch,
  busyBranch,
  incidentsOn,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { repliesOn, runningStage, startBot } from '../support/stage.js';

const NAME = 'rca-bot/revert-1';
const reverts = (stage) => stage.project.mergeRequests.filter(({ author }) => author === stage.bot);
const branches = (stage) => [...(stage.project.branches?.keys() ?? [])];
const filesOf = (request) => request.commits.flatMap(({ files }) => files);
const refuseMergeRequests = (stage) =>
  stage.gitlab.faults.push({ method: 'POST', path: /merge_requests$/, status: 403 });

/** Runs `meanwhile` each time that GitLab has carried out this call, and before it answers. */
function after(stage, route, meanwhile) {
  const { push } = stage.gitlab.requests;
  let due = false;
  stage.gitlab.requests.push = (request) => {
    if (due) meanwhile();
    due = request.method === 'POST' && route.test(request.path);
    return push.call(stage.gitlab.requests, request);
  };
}

describe("a branch that has the revert's name", () => {
  const theirs = {
    "a person's commit": ({ stage }) =>
      stage.gitlab.repositories.pushTo(stage.project, NAME, stage.oncall, 'Try', [sourceOf(USER)]),
    "a person's own revert": ({ stage: { gitlab, project, oncall }, culprit }) =>
      gitlab.repositories.revertCommit(project, culprit.merged.mergeCommit, project.head, oncall),
    'nothing yet': ({ stage }) => stage.project.head,
  };
  async function takenBy(kind) {
    const broken = await brokenBranch(runningStage);
    const tip = theirs[kind](broken);
    broken.stage.project.branches = new Map([[NAME, tip]]);
    return { ...broken, tip };
  }

  it.each(Object.keys(theirs))('is left alone if it holds %s, and the revert gets another', async (kind) => {
    const { stage, incident, tip } = await takenBy(kind);

    expect(await tell(stage, incident, 'revert')).toContain('I have opened');
    expect(reverts(stage)).toMatchObject([{ sourceBranch: `${NAME}-2`, commits: [{ author: stage.bot }] }]);
    expect(stage.project.branches.get(NAME)).toBe(tip);
  });

  it.each(Object.keys(theirs))('is not deleted after a refusal if it holds %s', async (kind) => {
    const { stage, incident } = await takenBy(kind);
    refuseMergeRequests(stage);

    expect(await tell(stage, incident, 'revert')).toContain('My token may not');
    expect(branches(stage)).toEqual([NAME]);
  });

  it('gets a reply when the other names are taken too', async () => {
    const { stage, incident } = await brokenBranch(runningStage);
    stage.project.branches = new Map(['', '-2', '-3'].map((ending) => [NAME + ending, stage.project.head]));

    expect(await tell(stage, incident, 'revert')).toContain('are in use, so I left them alone');
    expect(reverts(stage)).toEqual([]);
  });

  it("is given up when a person pushes onto the bot's revert", async () => {
    const { stage, incident } = await brokenBranch(runningStage);
    let pushed = null;
    after(stage, /revert$/, () => {
      pushed ??= stage.gitlab.repositories.pushTo(stage.project, NAME, stage.oncall, 'Try', ['other.rb']);
    });
    await tell(stage, incident, 'revert');

    expect(reverts(stage).map(filesOf)).toEqual([[sourceOf(USER)]]);
    expect(stage.project.branches.get(NAME)).toBe(pushed);
  });

  it("in a fork is not the bot's, whatever its merge request says", async () => {
    const { stage, incident } = await brokenBranch(runningStage);
    const fork = stage.gitlab.addProject('stranger/app');
    const request = stage.gitlab.repositories.open(stage.project, {
      title: 'Revert "Rework user"',
      author: stage.oncall,
      files: ['other.rb'],
      fork,
    });
    Object.assign(request, { sourceBranch: NAME, description: 'This reverts merge request !1' });

    expect(await tell(stage, incident, 'revert')).toContain('I have opened [`acme/app!3`]');
    expect(paragraphsOf(stage, incident)[0]).not.toContain('acme/app!2');
  });

  it("is no revert because an earlier release opened a person's commit from it", async () => {
    const { stage, incident, tip } = await takenBy("a person's commit");
    const wrong = stage.gitlab.repositories.open(stage.project, {
      title: 'Revert "Rework user"',
      author: stage.bot,
      files: [],
    });
    Object.assign(wrong, { sourceBranch: NAME, commits: [tip] });

    expect(await tell(stage, incident, 'revert')).toContain('I have opened [`acme/app!3`]');
  });
});

describe('a revert that is cut short', () => {
  async function cutShort(path, { restart, events }) {
    const { stage, incident } = await brokenBranch(runningStage);
    if (!events) stage.gitlab.faults.push({ path: /\/events/, status: 403 });
    stage.gitlab.faults.push({ method: 'POST', path, status: 502, landed: true, times: 1 });
    await tell(stage, incident, 'revert');
    if (restart) await startBot(stage, OPEN);
    await stage.advance(2 * MINUTE);
    expect(repliesOn(stage, incident)).toEqual([expect.stringContaining('I have opened')]);
    return stage;
  }

  it.each([
    [/branches$/, { restart: true, events: true }],
    [/branches$/, { restart: false, events: false }],
    [/revert$/, { restart: true, events: false }],
  ])('after %s goes on with its branch, given %j', async (path, given) => {
    const stage = await cutShort(path, given);

    expect(branches(stage)).toEqual([NAME]);
    expect(reverts(stage).map(filesOf)).toEqual([[sourceOf(USER)]]);
  });

  it('takes another branch if nothing shows who made the empty one', async () => {
    const stage = await cutShort(/branches$/, { restart: true, events: false });

    expect(branches(stage)).toEqual([NAME, `${NAME}-2`]);
  });
});

describe('what is reverted', () => {
  const [FIRST, SECOND] = [sourceOf(USER), sourceOf(ORDER)];
  async function landing(arrange, settings = {}) {
    const stage = await runningStage({ ...OPEN, ...settings });
    const branch = busyBranch(stage);
    const { repositories } = stage.gitlab;
    const open = (file, fields = {}) =>
      repositories.open(stage.project, {
        title: `Rework ${file}`,
        author: stage.oncall,
        files: [file],
        diffs: { [file]: { diff: '@@ -1 +1 @@\n-old\n+new\n' } },
        ...fields,
      });
    arrange(open, (request, method) => repositories.merge(request, method));
    branch.run([specs(USER)]);
    await branch.ran([specs(USER)]);
    return { stage, incident: incidentsOn(stage)[0] };
  }
  const stack = (commits) => (open, merge) => merge(open(SECOND, { stackedOn: open(FIRST, { commits }) }));

  it.each([
    ['merge', 3],
    ['squash', 3],
    ['semi-linear', 3],
    ['push', 1],
  ])('is the whole change after a %s of %i commits', async (method, commits) => {
    const { stage, incident } = await landing((open, merge) => merge(open(FIRST, { commits }), method));

    expect(await tell(stage, incident, 'revert !1')).toContain('which reverts [`acme/app!1`]. Please');
    expect(reverts(stage)[0].commits).toMatchObject([{ diffs: { [FIRST]: { diff: '@@ -1 +1 @@\n+old\n-new\n' } } }]);
  });

  it.each([
    ['pushed', (open, merge) => merge(open(FIRST, { commits: 3 }), 'push'), 'fast-forwarded as several commits'],
    ['merged inside a stack', stack(2), 'would undo both'],
  ])('is nothing for several commits that were %s', async (_, arrange, answer) => {
    const { stage, incident } = await landing(arrange, { automation: { revert: true } });

    expect(await tell(stage, incident, 'revert !1')).toContain(answer);
    expect(branches(stage)).toEqual([]);
  });

  it('is only its own commit, for the lower part of a stack', async () => {
    const { stage, incident } = await landing(stack(1));
    await tell(stage, incident, 'revert !1');

    expect(reverts(stage).map(filesOf)).toEqual([[FIRST]]);
  });

  it('is the whole stack for its top, which the reply says', async () => {
    const { stage, incident } = await landing(stack(1));

    expect(await tell(stage, incident, 'revert !2')).toContain('reverts [`acme/app!2`], and with it [`acme/app!1`]');
    expect(reverts(stage).map(filesOf)).toEqual([[FIRST, SECOND]]);
  });

  it('is nothing if the commit that GitLab made does not undo the change', async () => {
    const { stage, incident } = await landing((open, merge) => merge(open(FIRST)));
    after(stage, /revert$/, () => stage.project.branches.get(NAME).files.push('other.rb'));

    expect(await tell(stage, incident, 'revert')).toContain('does not exactly undo');
    expect(reverts(stage)).toEqual([]);
    expect(branches(stage)).toEqual([]);
  });

  it('can be a revert, once', async () => {
    const { stage, incident } = await landing((open, merge) => merge(open(FIRST, { title: 'Revert "Fix user"' })));

    expect(await tell(stage, incident, 'revert !1')).toContain('I have opened [`acme/app!2`]');
    expect(await tell(stage, incident, 'revert !1')).toContain('[`acme/app!2`] already reverts');
  });

  it('can be a change whose revert has been reverted', async () => {
    const { stage, branch, culprit, incident } = await brokenBranch(runningStage);
    branch.revert(branch.revert(culprit));

    expect(await tell(stage, incident, 'revert !1')).toContain('I have opened');
  });
});

describe('a push rule', () => {
  it.each([
    [{ branchName: /^fix\// }, "`Branch name 'rca-bot/revert-1' does not follow the pattern"],
    [{ commitMessage: /JIRA @all/ }, "`Commit message does not follow the pattern 'JIRA @all'`"],
  ])('%o is quoted as the reason', async (pushRules, reason) => {
    const { stage, incident } = await brokenBranch(runningStage);
    stage.project.pushRules = pushRules;
    const answer = await tell(stage, incident, 'revert');

    expect(answer).toContain(reason);
    expect(answer).not.toMatch(/conflict|role/);
    expect(answer.includes('revertBranch')).toBe('branchName' in pushRules);
    expect(branches(stage)).toEqual([]);
  });

  it('on names is told with the name that was refused', async () => {
    const { stage, incident } = await brokenBranch(runningStage);
    stage.gitlab.repositories.pushTo(stage.project, 'rca-bot/revert-1', stage.oncall, 'Mine', ['mine.rb']);
    stage.project.pushRules = { branchName: /^fix\// };

    expect(await tell(stage, incident, 'revert')).toContain('forbids the branch name `rca-bot/revert-1-2`');
  });

  it('on names is met by `revertBranch`', async () => {
    const { stage, incident } = await brokenBranch(runningStage, { revertBranch: 'fix/undo-{id}' });
    stage.project.pushRules = { branchName: /^fix\// };
    await tell(stage, incident, 'revert');

    expect(reverts(stage)).toMatchObject([{ sourceBranch: 'fix/undo-1' }]);
  });

  it.each(['main', 'fix/{id}/', 'a b-{id}', 'a..{id}', '{iid}-{id}'])('cannot be met by %s', (revertBranch) => {
    expect(configSchema.safeParse({ revertBranch }).error.message).toContain('expected a branch name');
  });
});
