import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { configSchema } from '../config/schema.js';
import { showOwnLogs } from '../demo/own-logs.js';
import { Stage } from '../demo/stage.js';
import { type Narrator, tellStory } from '../demo/story.js';
import { messageOf, UsageError } from '../model/errors.js';
import { DAY, HOUR } from '../model/time.js';
import { weekBefore, weekOf } from '../reports/week.js';
import { print } from './output/terminal.js';

const narrate: Narrator = (event, posted) => print(`\n━━ ${event}${posted ? `\n\n${posted}` : ''}`);

export async function demo(options: { logs?: string }): Promise<void> {
  const files = options.logs === undefined ? null : logFilesIn(options.logs);
  print('This is a simulation: the real bot, against a simulated GitLab on this machine, with time sped up.');

  const lastTuesday = weekBefore(weekOf(Date.now(), 'UTC'), 'UTC').start + DAY + 9 * HOUR;
  const stage = await Stage.create(lastTuesday);
  try {
    await stage.startBot({ config: configSchema.parse({ triagers: ['oncall'] }) });
    await (files ? showOwnLogs(stage, files, narrate) : tellStory(stage, narrate));
    const errors = stage.logged.filter((line) => line.includes('"level":"error"'));
    if (errors.length > 0) throw new Error(`The bot logged errors:\n${errors.join('')}`);
  } finally {
    await stage.close();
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
