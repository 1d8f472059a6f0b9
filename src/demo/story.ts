import { configSchema } from '../config/schema.js';
import { withoutMarker } from '../markdown/marker.js';
import { DAY, HOUR, MINUTE } from '../model/time.js';
import { SimulatedChat } from '../simulator/chat.js';
import type { SimIssue } from '../simulator/records.js';
import { tellOfFlakyTest } from './flaky-test.js';
import type { Narrator } from './narrator.js';
import { HistoryPlanter, type Plantable } from './planted-history.js';
import { tellOfTwoBreaks } from './red-morning.js';
import { SeededRandom } from './seeded-random.js';
import type { Stage } from './stage.js';

/** An incident of two breaks, two more with other causes, the summary of their week, and the life of a flaky test. */
export async function tellStory(stage: Stage, narrate: Narrator): Promise<void> {
  const chat = await SimulatedChat.start();
  try {
    const config = configSchema.parse({
      triagers: ['oncall'],
      openIncidents: { enabled: true },
      mergeRequestNotes: { enabled: true },
    });
    await stage.startBot({
      config,
      env: { RCA_CHAT_WEBHOOK_URL: chat.url },
    });
    await tellOfTwoBreaks(stage, chat, narrate);
    await tellOfTheWeek(stage, narrate);
    await tellOfFlakyTest(stage, narrate);
  } finally {
    await chat.close();
  }
}

async function tellOfTheWeek(stage: Stage, narrate: Narrator): Promise<void> {
  const { gitlab, project, oncall } = stage;
  const planter = new HistoryPlanter(stage, new SeededRandom(3), { project, fork: project }, 0);
  const latest = (issue: SimIssue): string | undefined => stage.said(issue).at(-1);
  const opening = (issue: SimIssue): string | undefined => stage.said(issue)[0]?.split(/\n\n(?=<details>|\*\*Try)/)[0];
  const breakMain = async (cause: Plantable): Promise<SimIssue> => {
    const incident = stage.openIncident(planter.plant(cause).pipeline, {
      title: '`main` is broken with rspec unit',
      assignees: [oncall],
    });
    await stage.settle();
    return incident;
  };

  planter.turnGreen();
  await stage.advance(DAY);
  const race = await breakMain('need_merge_train');
  narrate(
    `The next day two merge requests, each green, break it together. The thread on #${race.iid} begins:`,
    opening(race),
  );
  gitlab.tracker.comment(race, oncall, '/label ~"master_broken::rca::need_merge_train"\n/close');
  await stage.advance(HOUR);
  planter.turnGreen();

  await stage.advance(DAY);
  const flaky = await breakMain('flaky_test');
  narrate(`Then a spec fails and passes on retry. The thread on #${flaky.iid} begins:`, opening(flaky));
  gitlab.tracker.close(flaky, oncall);
  await stage.advance(MINUTE);
  narrate('It is closed without a label. A minute later the bot replies:', latest(flaky));

  await stage.advance(4 * DAY);
  await stage.sweep();
  const summary = stage.tracker.issues.at(-1);
  narrate(`On Monday the bot opens the issue "${summary?.title}":`, withoutMarker(summary?.description ?? ''));
}
