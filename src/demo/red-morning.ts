import { readStatus } from '../features/explain/status.js';
import { statusText } from '../features/explain/status-text.js';
import { withoutMarker } from '../markdown/marker.js';
import { HOUR, MINUTE } from '../model/time.js';
import type { SimulatedChat } from '../simulator/chat.js';
import type { NewJob } from '../simulator/pipelines.js';
import type { SimMergeRequest } from '../simulator/records.js';
import type { Narrator } from './narrator.js';
import type { Subject } from './sample-suite.js';
import { BUILD, SUBJECTS, sourceOf } from './sample-suite.js';
import type { Stage } from './stage.js';
import { suiteJob } from './suite-job.js';

const [USER, ORDER = USER] = SUBJECTS;
const specs = (...failing: Subject[]): NewJob => suiteJob('rspec unit', SUBJECTS, failing);

/** Two breaks that overlap, from the first red job to the label. */
export async function tellOfTwoBreaks(stage: Stage, chat: SimulatedChat, narrate: Narrator): Promise<void> {
  const { project, oncall } = stage;
  const { repositories, pipelines, tracker } = stage.gitlab;
  const open = (title: string, file: string, diff = ''): SimMergeRequest =>
    repositories.open(project, { title, author: oncall, files: [file], diffs: { [file]: { diff } } });
  const land = (request: SimMergeRequest): SimMergeRequest => {
    repositories.test(request, [BUILD], 'merge');
    repositories.merge(request);
    return request;
  };
  const runMain = async (...failing: Subject[]): Promise<void> => {
    await stage.advance(10 * MINUTE);
    pipelines.run(project, [BUILD, specs(...failing)]);
    await stage.settle();
  };

  repositories.push(project, 'Start', ['README.md']);
  await runMain();
  land(
    open(
      'Drop the guest name',
      sourceOf(USER),
      '@@ -11,3 +11,3 @@\n def display_name\n-  name || "guest"\n+  name\n end\n',
    ),
  );
  await runMain(USER);
  const incident = stage.tracker.issues.find(({ type }) => type === 'incident');
  if (!incident) throw new Error('The bot opened no incident.');
  const latest = (): string | undefined => stage.said(incident).at(-1);
  const opening = (): string | undefined => stage.said(incident)[0]?.split('\n\n| Failed jobs')[0];
  narrate(`main breaks. The bot opens incident #${incident.iid}, and starts a thread:`, latest());
  narrate('It tells the chat:', chat.messages.at(-1)?.text);

  const bystander = open('Reword the guide', 'docs/guide.md');
  repositories.test(bystander, [BUILD, specs(USER)], 'merge');
  await stage.settle();
  const note = (): string => withoutMarker(bystander.notes?.[0]?.body ?? '');
  narrate(`Somebody else's merge request, !${bystander.iid}, now fails too. It gets a note:`, note());

  land(open('Round tax per line', sourceOf(ORDER), '@@ -40,2 +40,2 @@\n-  net + tax\n+  net\n end\n'));
  await runMain(USER, ORDER);
  narrate('A second change breaks another spec of the same job. The thread now begins:', opening());

  const { context } = stage.running.app;
  narrate(
    'In a terminal, `rca-bot status` exits with 3 and prints:',
    statusText(await readStatus(context), context.now()),
  );

  await stage.advance(4 * HOUR);
  narrate('Four hours pass without a label. The bot replies:', latest());

  const [thread] = incident.discussions;
  tracker.comment(incident, oncall, '@rca-bot revert', { in: thread });
  await stage.settle();
  narrate('@oncall comments `@rca-bot revert`. The bot replies:', latest());
  for (const revert of project.mergeRequests.filter(({ author }) => author === stage.bot)) repositories.merge(revert);
  await runMain(ORDER);
  narrate('The revert is merged, and the second break stays. The thread moves on:', opening());
  narrate(`The note on !${bystander.iid} is edited:`, note());

  land(open('Add tax to the total again', sourceOf(ORDER)));
  await runMain();
  narrate('A fix is merged, and main is green. The bot replies:', latest());
  narrate('And tells the chat:', chat.messages.at(-1)?.text);

  const findings = 'The rules that select the unit specs miss this folder. Fixed the code and the rules.';
  tracker.comment(incident, oncall, `${findings}\n\n/label ~"master_broken::rca::test_selection_gap"`, { in: thread });
  tracker.close(incident, oncall);
  await stage.settle();
  narrate(
    `@oncall replies, labels and closes it. The thread is ${thread?.resolved ? 'resolved' : 'still open'}, and begins:`,
    opening(),
  );
}
