import { withoutMarker } from '../model/marker.js';
import { DAY, HOUR, MINUTE } from '../model/time.js';
import { FAILING_SPEC, FULL_DISK } from './sample-logs.js';
import type { SimIssue } from './simulator/records.js';
import type { Stage } from './stage.js';

/** Tells what happened, and shows what the bot posted. */
export type Narrator = (event: string, posted?: string) => void;

/** An incident's whole life, a second one that is closed in a hurry, and the summary of their week. */
export async function tellStory(stage: Stage, narrate: Narrator): Promise<void> {
  const { gitlab, project, oncall } = stage;
  const latest = (issue: SimIssue): string | undefined => stage.said(issue).at(-1);

  const broken = gitlab.pipelines.run(project, [
    { name: 'rspec unit 3/12', log: FAILING_SPEC },
    { name: 'rspec unit 7/12', log: FAILING_SPEC },
    { name: 'docs', log: FULL_DISK },
  ]);
  const incident = stage.openIncident(broken, { assignees: [oncall] });
  await stage.settle();
  narrate(`main breaks and incident #${incident.iid} is opened. The bot starts a thread:`, latest(incident));

  await stage.advance(4 * HOUR);
  narrate('Four hours pass without a label. The bot replies:', latest(incident));

  const [thread] = incident.discussions;
  const findings = 'The merge request skipped the unit specs, since the rules miss app/models. Fixed both.';
  gitlab.tracker.comment(incident, oncall, `${findings}\n\n/label ~"master_broken::rca::test_selection_gap"`, {
    in: thread,
  });
  gitlab.tracker.close(incident, oncall);
  await stage.settle();
  const opening = stage.said(incident)[0]?.split('\n').slice(0, 3).join('\n');
  narrate(
    `@oncall replies, labels and closes it. The thread is ${thread?.resolved ? 'resolved' : 'still open'}, and begins:`,
    opening,
  );

  await stage.advance(DAY);
  const hurried = stage.openIncident(gitlab.pipelines.run(project, [{ name: 'build', log: FULL_DISK }]));
  await stage.advance(10 * MINUTE);
  gitlab.tracker.close(hurried, oncall);
  await stage.advance(MINUTE);
  narrate(
    `The next day, incident #${hurried.iid} is closed without a label. A minute later the bot replies:`,
    latest(hurried),
  );

  await stage.advance(5 * DAY);
  await stage.sweep();
  const summary = stage.tracker.issues.at(-1);
  narrate(`On Monday the bot opens the issue "${summary?.title}":`, withoutMarker(summary?.description ?? ''));
}
