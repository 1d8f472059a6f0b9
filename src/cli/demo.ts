import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { configSchema } from '../config/schema.js';
import type { Narrator } from '../demo/narrator.js';
import { showOwnLogs } from '../demo/own-logs.js';
import { Stage } from '../demo/stage.js';
import { tellStory } from '../demo/story.js';
import { addProjects, DEMO_TEAMS, liveUntil } from '../demo/twelve-weeks.js';
import { messageOf, UsageError } from '../model/errors.js';
import { DAY, HOUR } from '../model/time.js';
import { weekOf, weeksUpTo } from '../reports/week.js';
import { TREND_WEEKS } from '../reports/weekly-figures.js';
import { Progress } from './output/progress.js';
import { print } from './output/terminal.js';

const narrate: Narrator = (event, posted) => print(`\n━━ ${event}${posted ? `\n\n${posted}` : ''}`);

export async function demo(options: { logs?: string; serve?: boolean }): Promise<void> {
  const files = options.logs === undefined ? null : logFilesIn(options.logs);
  print('This is a simulation: the real bot, against a simulated GitLab on this machine, with time sped up.');

  const [firstWeek] = weeksUpTo(weekOf(Date.now(), 'UTC'), options.serve ? TREND_WEEKS : 2, 'UTC');
  const stage = await Stage.create((firstWeek?.start ?? 0) + (options.serve ? 0 : DAY) + 9 * HOUR);
  const password = randomBytes(9).toString('base64url');
  try {
    if (options.serve) await simulateTwelveWeeks(stage, password);
    else await stage.startBot({ config: configSchema.parse({ triagers: ['oncall'] }) });
    if (files) await showOwnLogs(stage, files, narrate);
    if (!files && !options.serve) await tellStory(stage, narrate);
    const errors = stage.logged.filter((line) => line.includes('"level":"error"'));
    if (errors.length > 0) throw new Error(`The bot logged errors:\n${errors.join('')}`);

    if (!options.serve) return;
    print(
      `\nDashboard: ${stage.running.server.url}/\nPassword:  ${password} (with any user name)\n\nPress Ctrl-C to stop.`,
    );
    await new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  } finally {
    await stage.close();
  }
}

async function simulateTwelveWeeks(stage: Stage, password: string): Promise<void> {
  const projects = addProjects(stage);
  await stage.startBot({
    // The simulated GitLab has no pages on which to read a summary.
    config: configSchema.parse({ triagers: ['oncall'], teams: DEMO_TEAMS, summary: { enabled: false } }),
    env: {
      RCA_DASHBOARD_PASSWORD: password,
      PORT: process.env.PORT || '0',
      RCA_WATCH: projects.map(({ path }) => path).join(),
    },
  });
  print(`The bot first lives through ${TREND_WEEKS} weeks of three projects, which takes about a minute.`);
  const bar = new Progress(true);
  try {
    await liveUntil(stage, projects, Date.now(), (done, total) => bar.progress('Simulating day', done, total));
  } finally {
    bar.stop();
  }
}

function logFilesIn(given: string): string[] {
  // `npm run` changes into the package's folder, and says where the user was.
  const folder = path.resolve(process.env.npm_lifecycle_event === 'demo' ? (process.env.INIT_CWD ?? '') : '', given);
  let files: string[];
  try {
    const names = statSync(folder).isFile() ? [''] : readdirSync(folder, { recursive: true, encoding: 'utf8' });
    files = names
      .filter((name) => !name.split(path.sep).some((part) => part.startsWith('.')))
      .map((name) => path.join(folder, name))
      .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  } catch (error) {
    throw new UsageError(`--logs: cannot read ${given} (${messageOf(error)})`);
  }
  if (files.length === 0) throw new UsageError(`--logs: ${given} holds no files`);
  return files.sort();
}
