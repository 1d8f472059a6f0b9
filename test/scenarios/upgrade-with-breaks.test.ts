import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { BUILD, SUBJECTS, sourceOf } from '../../src/demo/sample-suite.js';
import { postSummary } from '../../src/features/weekly-summary/post-summary.js';
import { parseThreadRecord } from '../../src/incidents/marker/stored-thread.js';
import { readMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import { paragraphsOf, specs } from '../support/busy-branch.js';
import { onEachDatabase, storeAt } from '../support/databases.js';
import { afterRelease, rowsOf } from '../support/release.js';
import { markerOf, scratchDir, threadOf } from '../support/stage.js';

// The fixture is twelve days of that release's own work. test/store/make-release-fixture.js tells what happened.
const RELEASE = 'e528362';
const VIEWS = ['incidents', 'failures', 'breaks', 'follow_ups'];
const REPORT = SUBJECTS[4];

function postsOn({ tracker, project }) {
  const notes = tracker.issues.flatMap(({ discussions }) => discussions.flatMap((each) => each.notes));
  return [...tracker.issues, ...notes, ...project.mergeRequests.flatMap((each) => each.notes ?? [])];
}

/** Returns a function that lists what has been posted since, by the kind of its marker. */
function watchPosts(stage) {
  const old = new Set(postsOn(stage));
  return () =>
    postsOn(stage).flatMap((post) => (old.has(post) ? [] : (readMarker(post.body ?? post.description)?.kind ?? [])));
}

/** The release quoted a spec's source line, where the bot now quotes its error. Both read as the error here. */
const withErrors = (text) =>
  text?.replace(
    / *Failure\/Error: expect\((\w+)\)\.to be_sound/g,
    (_, model) => SUBJECTS.find((subject) => subject.model === model).message,
  ) ?? null;

/** The release also had sentences that added nothing or were stale, and no step to offer without a suspect. */
const inTodaysWords = (text) =>
  withErrors(text)
    ?.replace(
      /(?:An RSpec example failed|A retry will probably pass|\*\*Best guess: code change\*\* \(low confidence\))\. /g,
      '',
    )
    .replace(' The failed jobs have [passed again] since.', '')
    .replace(/(?:\*\*Next: check the changes|No clear suspect).*/, 'No suspect.') ?? null;

/** Each thread's verdict: its headline, its root cause and its other breaks. */
const verdictsOf = ({ stage, incidents }) =>
  Object.entries(incidents).map(([name, incident]) => {
    const [headline, cause, ...rest] = paragraphsOf(stage, incident).map(inTodaysWords);
    return { name, headline, cause, others: rest[0] === '**Other breaks:**' ? rest[1] : null };
  });

function eraseLogs({ gitlab }) {
  for (const job of gitlab.world.pipelines.flatMap(({ jobs }) => jobs)) Object.assign(job, { erased: true, tests: [] });
}

async function upgrade(release, settings = {}, env = {}) {
  await release.start(settings, env);
  await release.stage.sweep();
}

async function mendApp({ stage }) {
  const { repositories, pipelines } = stage.gitlab;
  const mend = { title: 'Mend report', author: stage.oncall, files: [sourceOf(REPORT)] };
  repositories.merge(repositories.open(stage.project, mend));
  pipelines.run(stage.project, [BUILD, specs()]);
  await stage.advance(MINUTE);
}

/** The cells of a page's tables. */
const cellsOn = (html) =>
  [...parseHTML(html).document.querySelectorAll('main td')].map(({ textContent }) =>
    withErrors(textContent.replace(/\s+/g, ' ').trim()),
  );

async function pageNow({ stage, password }, page) {
  const headers = { authorization: `Basic ${btoa(`any:${password}`)}` };
  return (await fetch(`${stage.running.server.url}/${page}`, { headers })).text();
}

const cardsOn = (html) =>
  Object.fromEntries(
    [...parseHTML(html).document.querySelectorAll('.card')].map((card) =>
      ['.name', '.value'].map((part) => card.querySelector(part).textContent),
    ),
  );

/** The release left these wrong: `@rca-bot category` had made the failure transient, and it has an incident. */
const corrected = (row, { incidents }) =>
  row.category === 'wait_gave_up'
    ? { ...row, category: 'disk_full', transient_cause: 'disk_full', incident_iid: incidents.corrected.iid }
    : row;

onEachDatabase('an upgrade from the release with breaks', (newDatabase) => {
  it('migrates every row, and changes nothing in the SQL views', async () => {
    const database = await newDatabase();
    await afterRelease(RELEASE, database);
    const [tables, views] = [await rowsOf(database), await rowsOf(database, VIEWS)];
    await storeAt(database);
    const [tablesNow, viewsNow] = [await rowsOf(database), await rowsOf(database, VIEWS)];

    expect(VIEWS.filter((name) => views[name].length === 0)).toEqual([]);
    expect(viewsNow).toMatchObject(views);
    expect(new Set(viewsNow.breaks.map(({ id }) => id)).size).toBe(views.breaks.length);
    expect(tablesNow.red_spans).toMatchObject(tables.red_spans.map(({ ends_at, ...span }) => span));
    expect(tablesNow.break_records).toHaveLength(tables.branch_breaks.length);
    expect(tablesNow.incident_breaks).toHaveLength(tables.incident_findings.length);
    for (const { break_number, foreseen, foreseen_confidence, gap, ...same } of tables.incident_findings)
      expect(tablesNow.incident_breaks).toContainEqual(
        expect.objectContaining({
          ...same,
          ...{ predicted: foreseen, predicted_confidence: foreseen_confidence, check_gap: gap },
        }),
      );
  });

  describe.each([
    ['its database', true],
    ['an empty database', false],
  ])('with %s', (_, withRows) => {
    it.each([
      ['are still there', () => {}],
      ['have been erased', eraseLogs],
    ])('repeats nothing, keeps what was said and follows a break to its fix, if the logs %s', async (_, change) => {
      const release = await afterRelease(RELEASE, await newDatabase(), { withRows });
      const { stage, chat, incidents } = release;
      const [newPosts, verdicts] = [watchPosts(stage), verdictsOf(release)];
      const [note] = stage.project.mergeRequests.flatMap(({ notes = [] }) => notes);
      const noted = note.body;
      change(stage);
      await upgrade(release);

      expect({ posts: newPosts(), chat: chat.messages }).toEqual({ posts: [], chat: [] });
      expect(verdictsOf(release)).toEqual(verdicts);
      expect(note.body).toBe(noted);
      expect(threadOf(stage, incidents.halfFixed)).toContain(REPORT.message);

      await mendApp(release);
      // Without its log, the merge request's failure cannot be told from one of its own.
      const followsNote = change !== eraseLogs;
      expect(newPosts()).toEqual(followsNote ? ['recovery', 'rebase-notice'] : ['recovery']);
      expect(paragraphsOf(stage, incidents.halfFixed).join()).toMatch(/exports every row` failed.*Fixed by.*!11/);
      expect(chat.messages).toEqual([{ path: '/', text: expect.stringContaining('green again') }]);
      expect(note.body).toContain(followsNote ? '; rebase' : 'when to rebase');
    });

    it('counts no break twice, under its old and its new id', async () => {
      const database = await newDatabase();
      const release = await afterRelease(RELEASE, database, { withRows });
      await upgrade(release);

      const { breaks } = await rowsOf(database, ['breaks']);
      const overnight = breaks.filter(({ project }) => project === 'acme/shop');
      expect(overnight).toMatchObject([{ incident_iid: release.incidents.overnight.iid, fixed_by: 'revert' }]);
      // The release counted only those with an incident, and so not the one that passed on retry.
      const before = Number(cardsOn(release.pages.teams)['Breaks with an incident']);
      expect(Number(cardsOn(await pageNow(release, 'teams')).Breaks)).toBe(before + 1);
    });
  });

  it.each([
    ['', {}, () => {}],
    [', though the logs have been erased', {}, eraseLogs],
    [', though the history is off', { history: { enabled: false } }, () => {}],
  ])('keeps the rows of the SQL views once it runs%s', async (_, settings, change) => {
    const database = await newDatabase();
    const release = await afterRelease(RELEASE, database);
    const before = await rowsOf(database, VIEWS);
    change(release.stage);
    await upgrade(release, settings);

    const worded = (rows) => rows.map((row) => ({ ...row, failure_reason: withErrors(row.failure_reason) }));
    const breaks = worded(before.breaks.map((row) => corrected(row, release)));
    const now = await rowsOf(database, VIEWS);
    expect({ ...now, breaks: worded(now.breaks) }).toMatchObject({ ...before, breaks });
  });

  it('keeps the figures of the dashboard and the summary, apart from those that were wrong', async () => {
    const release = await afterRelease(RELEASE, await newDatabase());
    const summary = release.stage.tracker.issues.find(({ title }) => title.endsWith('2026-W50'));
    const linesBefore = summary.description.split('\n');
    await upgrade(release);
    await postSummary(release.stage.running.app.context, '2026-W50');

    for (const page of ['incidents', 'follow-ups', 'flaky'])
      expect.soft(cellsOn(await pageNow(release, page)), page).toEqual(cellsOn(release.pages[page]));
    // `acme/docs` was taken for green after 7 days in which nothing ran. It has been red for 125 hours more.
    const [cards, cardsNow] = [release.pages[''], await pageNow(release, '')].map(cardsOn);
    expect({ ...cardsNow, 'Hours red': null }).toEqual({ ...cards, 'Hours red': null });
    expect(Number.parseFloat(cardsNow['Hours red']) - Number.parseFloat(cards['Hours red'])).toBeCloseTo(125, 0);
    // The same hours, and the break in `acme/api` that had no incident.
    const inReleasesWords = summary.description
      .replace(/## What to do\n\n(?:\d\. .*\n)+/, '')
      .replace('was the culprit', 'was the reverted change')
      .replace(' (no team or assignee)', '');
    expect(inReleasesWords.split('\n').filter((line) => !linesBefore.includes(line))).toEqual([
      expect.stringContaining('red for 170.8 h'),
      expect.stringMatching(
        /^\*\*6 breaks\*\*, of which 1 was an outage: 2 reverted, 2 fixed forward, 2 passed without a/,
      ),
      expect.stringContaining('| `acme/api` | 0 | 1 |'),
      expect.stringContaining('| `acme/docs` | 0 | 0 | | | 168 |'),
      expect.stringContaining('| Other or unknown | 2 | 4 |'),
      // The flaky test's row has gained the hours.
      expect.stringContaining('| Hours red |'),
      '| `coupon::Coupon cannot be used twice` | 1 | 0 | 0 | 5 |',
    ]);
  });

  it('gives each part of a break that is now two its incident', async () => {
    const database = await newDatabase();
    const release = await afterRelease(RELEASE, database);
    await upgrade(release);
    await mendApp(release);

    const { breaks } = await rowsOf(database, ['breaks']);
    const parts = breaks.filter(({ project, test_id }) => project === 'acme/app' && /^(order|invoice)/.test(test_id));
    const { iid } = release.incidents.twoCulprits;
    expect(parts.map(({ incident_iid }) => incident_iid)).toEqual([iid, iid]);
  });

  it.each([
    ['still exists', false],
    ['has been deleted', true],
  ])("opens no second thread or incident with a new token, if the old token's user %s", async (_, deleted) => {
    const release = await afterRelease(RELEASE, await newDatabase());
    const { stage, chat, incidents } = release;
    const newPosts = watchPosts(stage);
    const ghost = stage.gitlab.addUser('ghost');
    if (deleted) for (const post of postsOn(stage)) if (post.author === stage.bot) post.author = ghost;
    stage.gitlab.addUser('project_7_bot_2', { bot: true, token: 'second-token' });
    await upgrade(release, {}, { GITLAB_TOKEN: 'second-token' });

    // A note can be edited only by its author, so a thread that has news is continued in a reply.
    // The release recorded only its threads, and no other note of the ghost's is trusted: see docs/operations.md.
    const allowed = deleted ? ['thread', 'escalation', 'merge-request-note'] : ['thread'];
    expect(newPosts().filter((kind) => !allowed.includes(kind))).toEqual([]);
    for (const [name, { discussions }] of Object.entries(incidents)) expect(discussions, name).toHaveLength(1);
    expect(chat.messages).toEqual([]);
  });
});

it("reads each break's failure, suspect and fix from the release's markers", async () => {
  const { incidents } = await afterRelease(RELEASE, { RCA_DATA_DIR: scratchDir() }, { withRows: false });
  const read = (incident) =>
    parseThreadRecord(markerOf(incident)).breaks.map(({ symptoms: [lead], regression, fixedBy }) => ({
      failure: lead.test ?? lead.category,
      suspect: regression?.suspects[0]?.reference ?? null,
      fix: fixedBy && `${fixedBy.kind} ${fixedBy.change?.reference ?? ''}`.trim(),
    }));

  expect(read(incidents.fixedApart)).toEqual([
    { failure: 'order::Order adds tax to the total', suspect: 'acme/web!1', fix: 'revert acme/web!3' },
    { failure: 'report::Report exports every row', suspect: 'acme/web!2', fix: 'change acme/web!4' },
  ]);
  expect(read(incidents.halfFixed)).toEqual([
    { failure: 'report::Report exports every row', suspect: 'acme/app!8', fix: null },
    { failure: 'session::Session expires after an hour', suspect: 'acme/app!7', fix: 'change acme/app!9' },
  ]);
  expect(read(incidents.outage)).toEqual(
    Array(3).fill({ failure: 'runner_system_failure', suspect: null, fix: 'same_commit' }),
  );
  expect(read(incidents.corrected)).toMatchObject([{ failure: 'disk_full', fix: null }]);
});
