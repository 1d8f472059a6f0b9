import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { ROLES } from '../../src/gitlab/administration.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { branchOf, GREEN, LINT, RED, TEST } from '../support/branch.js';
import { fetchPage, PASSWORD } from '../support/known-week.js';
import { userWith } from '../support/sign-in.js';
import { RCA, runningStage, scratchDir, startBot } from '../support/stage.js';

const MONDAY = Date.parse('2026-12-21T08:00:00Z');
const SETTINGS = { reminders: { afterHours: [] }, teams: { accounts: { paths: ['app/models/', 'spec/models/'] } } };

async function summaryOf(stage, env) {
  await stage.stopBot();
  stage.clock.now = MONDAY;
  await startBot(stage, { ...SETTINGS, summary: {} }, env);
  return withoutMarker(stage.tracker.issues.findLast(({ title }) => title.endsWith('2026-W51')).description);
}

const actionsIn = (summary) => summary.match(/^\d\. .*/gm) ?? [];

describe("Monday's summary", () => {
  it('opens with what to do, as the overview does, and names no file that a reader may not see', async () => {
    const env = { RCA_DATA_DIR: scratchDir(), RCA_DASHBOARD_PASSWORD: PASSWORD };
    const stage = await runningStage(SETTINGS, env);
    const branch = branchOf(stage);
    const breakFor = async (hours, cause) => {
      cause();
      const { incident } = await branch.breaks();
      await stage.advance(hours * HOUR - MINUTE);
      branch.push(['app/models/user.rb']);
      branch.run();
      await stage.advance(HOUR);
      return incident;
    };
    const unchecked = () => branch.land(['app/models/user.rb'], { jobs: [LINT] });
    const labelled = await breakFor(1, unchecked);
    stage.gitlab.tracker.label(labelled, stage.oncall, `${RCA}test_selection_gap`);
    const longest = await breakFor(3, unchecked);
    const pushed = await breakFor(2, () => branch.push(['app/models/user.rb']));
    await breakFor(9, () => branch.land(['app/models/user.rb']));
    const flaky = branch.run([RED, LINT]);
    await stage.advance(19 * MINUTE);
    stage.gitlab.pipelines.retry(flaky.jobs[0], GREEN);
    await stage.settle();

    const see = (name, url) => `See [\`${name}\`](${url}).`;
    const actions = [
      `1. Add \`app/models/user.rb\` to \`rspec\`'s \`rules:changes\` in \`acme/app\` (\`accounts\`; 2 breaks, 4 h). ${see(`#${longest.iid}`, longest.url)}`,
      `2. Let nobody push straight to \`main\` in \`acme/app\` (\`accounts\`; 1 break, 2 h). ${see(`#${pushed.iid}`, pushed.url)}`,
      `3. Fix or quarantine the flaky test \`User::${TEST}\` in \`acme/app\` (\`accounts\`; 1 break, 20 min). ${see(`pipeline ${flaky.id}`, flaky.url)}`,
    ];
    const summary = await summaryOf(stage, env);
    expect(summary.split('\n').slice(3, 9)).toEqual(['', '## What to do', '', ...actions]);
    expect(summary.match(/^## .*/gm).slice(0, 2)).toEqual(['## What to do', '## Unlabelled this week (3)']);
    expect(summary).toMatch(/: test selection gap, 5 d ago \(`accounts`\)/);
    expect(summary).not.toMatch(/pie showData|## Write-ups|Against/);

    const { document } = parseHTML(await (await fetchPage(stage, '?period=2026-W51')).text());
    expect([...document.querySelectorAll('#actions li')].map(({ textContent }) => textContent)).toEqual(
      actions.map((line) => line.replace(/^\d\. |[`[]|\]\(http\S+\)/g, '')),
    );

    // The threads tell of the breaks that had an incident.
    expect(actionsIn(await summaryOf(stage, {}))).toEqual(actions.slice(0, 2));

    userWith(stage, 'guest', [stage.tracker, ROLES.guest], [stage.project, ROLES.guest]);
    await startBot(stage, SETTINGS, env);
    await stage.running.app.context.store.checkpoints.remove('summary');
    expect(actionsIn(await summaryOf(stage, env))).toEqual([actions[2].replace('3.', '1.')]);
  });
});
