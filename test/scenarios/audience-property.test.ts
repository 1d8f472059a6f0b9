import { expect, it } from 'vitest';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { knownIssueId } from '../../src/history/clusters/clusterer.js';
import { DAY, MINUTE } from '../../src/model/time.js';
import { incidentsOn, LINT, NO_RUNNER, tell } from '../support/busy-branch.js';
import { ANONYMOUS, everythingReadBy, mayRead, mayReadIssue, textsReadBy } from '../support/permissions.js';
import { emptyStage, startBot } from '../support/stage.js';

/** `AUDIENCE_SEEDS=500` tries more. */
const SEEDS = Array.from({ length: Number(process.env.AUDIENCE_SEEDS ?? 20) }, (_, index) => index + 1);
const FEATURES = ['issues', 'merge_requests', 'repository', 'builds'];

// Each word stands in one source only, so wherever it shows, that source was quoted.
const FAILING = { model: 'walrus', example: 'counts the otters', message: 'expected a heron, got nil' };
const PASSING = { model: 'order', example: 'adds tax', message: '' };
const specs = (...failing) => suiteJob('pelican', [FAILING, PASSING], failing);
const WORDS = {
  logs: /otters|heron|pelican|puffin/,
  code: /lemur/,
  mergeRequests: /Ocelot|Tapir/,
};

function arrange(stage, random) {
  const { gitlab, tracker } = stage;
  const project = random.chance(0.3) ? tracker : stage.project;
  const library = gitlab.addProject('acme/library');
  const people = ['ada', 'bo', 'cy'].map((name) => gitlab.addUser(name));
  const stranger = gitlab.addUser('stranger');
  // Most teams are much alike, and worlds in which everything is withheld would prove little.
  const usual = random.pick(['private', 'private', 'internal', 'public']);
  for (const each of [tracker, stage.project, library]) {
    each.visibility = random.chance(0.75) ? usual : random.pick(['private', 'internal', 'public']);
    each.publicJobs = random.chance(0.6);
    each.membersOnly = FEATURES.filter(() => random.chance(0.15));
    if (each.membersOnly.includes('repository')) each.membersOnly.push('merge_requests', 'builds');
    each.roles.set(stranger.id, 0);
  }
  for (const person of people) {
    Object.assign(person, { external: random.chance(0.25), blocked: random.chance(0.1) });
    const role = () => random.pick([0, 10, 10, 15, 20, 20, 30]);
    const usualRole = role();
    for (const each of [tracker, stage.project, library])
      each.roles.set(person.id, random.chance(0.7) ? usualRole : role());
  }
  return { project, library, people, everybody: [...people, stage.oncall, stranger, ANONYMOUS] };
}

function leaksIn(stage, { project, library, everybody }, known) {
  const issues = [...stage.tracker.issues, known];
  return everybody.flatMap((user) =>
    textsReadBy(user, stage.gitlab.world, stage.bot).flatMap(({ place, text }) => {
      const words = Object.entries(WORDS).filter(
        ([feature, word]) => word.test(text) && !mayRead[feature](user, project),
      );
      const named = issues.filter(
        (issue) => !place.startsWith(issue.url) && text.includes(`${issue.url})`) && !mayReadIssue(user, issue),
      );
      const ofLibrary = /gannet/.test(text) && !mayRead.logs(user, library);
      return [
        ...words.map(([feature]) => feature),
        ...named.map(({ url }) => url),
        ...(ofLibrary ? ['library'] : []),
      ].map((what) => `${user.username} reads ${what} in ${place}`);
    }),
  );
}

it.each(SEEDS)(
  'no text is read outside its audience, and none is withheld from a team that has access: seed %i',
  async (seed) => {
    const random = new SeededRandom(seed);
    const stage = await emptyStage();
    const world = arrange(stage, random);
    const { project, library, people, everybody } = world;
    const { repositories, pipelines, tracker } = stage.gitlab;
    const opensItself = random.chance(0.5);
    const settings = {
      openIncidents: { enabled: opensItself, rotation: random.chance(0.5) ? [random.pick(people).username] : [] },
      mergeRequestNotes: { enabled: true },
      history: { fileIssues: { enabled: true, openAt: 2, closeBelow: 1 } },
      reminders: { afterHours: [] },
      summary: {},
    };
    await startBot(stage, settings, { RCA_WATCH: 'acme/app,acme/library' });
    const known = tracker.open(library, stage.oncall, { title: 'Known', confidential: random.chance(0.2) });
    const rule = 'variant.job = "pelican"';
    if (random.chance(0.5))
      await stage.running.app.context.store.knownIssues.save({ id: knownIssueId(rule), rule, issueUrl: known.url });

    const leaks = new Set();
    const step = async (act) => {
      const result = await act();
      stage.clock.now += MINUTE;
      await stage.settle();
      for (const leak of leaksIn(stage, world, known)) leaks.add(leak);
      return result;
    };
    const land = (title, files) => {
      const request = repositories.open(project, { title, author: stage.oncall, files });
      repositories.test(request, [LINT], 'merge');
      repositories.merge(request);
      return request;
    };

    repositories.push(project, 'Start', ['README.md']);
    repositories.push(library, 'Start', ['README.md']);
    await step(() => pipelines.run(project, [specs()]));
    land('Tapir notes', ['docs/a.md']);
    const culprit = land('Ocelot rework', ['app/lemur/walrus.rb']);
    const red = await step(() => pipelines.run(project, [specs(FAILING)]));
    if (!opensItself) {
      const writers = people.filter((person) => mayRead.issues(person, stage.tracker));
      const fields = {
        type: 'incident',
        title: 'main is broken',
        description: red.url,
        confidential: random.chance(0.4),
      };
      await step(() => tracker.open(stage.tracker, random.pick([stage.oncall, ...writers]), fields));
    }
    const [incident] = incidentsOn(stage);
    const whileRed = everythingReadBy(stage.oncall, stage);

    await step(() => tell(stage, incident, 'revert !99'));
    await step(() => tell(stage, incident, 'revert'));
    const bystander = repositories.open(project, { title: 'Docs', author: stage.oncall, files: ['docs/b.md'] });
    await step(() => repositories.test(bystander, [specs(FAILING)], 'merge'));
    const followUp = repositories.open(project, { title: 'Tapir check', author: stage.oncall, files: ['docs/c.md'] });
    await step(() => tell(stage, incident, `is right, and ${followUp.url} and ${known.url} will prevent it`));
    await step(() => tracker.label(incident, stage.oncall, 'master_broken::rca::test_selection_gap'));
    await step(() => tracker.edit(incident, stage.oncall, { assignees: [random.pick(people)] }));
    if (random.chance(0.5)) await step(() => tracker.edit(incident, stage.oncall, { confidential: false }));
    repositories.revert(culprit);
    await step(() => pipelines.run(project, [specs()]));
    await step(() => pipelines.run(project, [{ ...NO_RUNNER, name: 'puffin' }]));
    await step(() => pipelines.run(library, [{ ...NO_RUNNER, name: 'gannet' }]));
    await step(() => stage.sweep());
    stage.clock.now += 7 * DAY;
    await step(() => stage.sweep());

    expect([...leaks]).toEqual([]);
    // Among internal projects a member of neither may be external, which the bot cannot rule out.
    const planners = everybody.filter((user) =>
      mayReadIssue(user, { project: stage.tracker, confidential: true, assignees: [] }),
    );
    const allMayRead = planners.every((user) => (project.roles.get(user.id) ?? 40) >= 20);
    if (allMayRead) for (const word of [WORDS.logs, WORDS.code]) expect(whileRed).toMatch(word);
  },
);
