import { DAY } from '../../model/time.js';
import { EVERY_TASK } from '../../queue/task-failures.js';
import type { Context } from '../context.js';

const DELETED_INCIDENT_MEMORY = 7 * DAY;

/** For a sweep that has reached GitLab: notes the projects that have moved or gone, and forgets what is over. */
export async function reviewProblems({ store, scope, writer, log, now }: Context): Promise<void> {
  const home = { entry: scope.homeEntry, kind: 'project', project: await scope.home() } as const;
  const astray = new Map<string, string>();
  const { watched: entries, failures } = await scope.survey();
  for (const watched of [...entries, home]) {
    const { entry } = watched;
    const variable = watched === home ? 'RCA_PROJECT' : 'RCA_WATCH';
    if (watched.kind === 'missing') {
      astray.set(entry, `${variable}: GitLab has no project or group ${entry} that GITLAB_TOKEN can see.`);
      continue;
    }
    const path = watched.kind === 'project' ? watched.project.path : watched.path;
    if (!/^\d+$/.test(entry) && path.toLowerCase() !== entry.toLowerCase()) {
      astray.set(entry, `${variable}: ${entry} has moved to ${path}. The bot follows it while GitLab redirects.`);
    }
  }
  for (const [entry, message] of astray) {
    if (await store.problems.note('project', entry, message)) log.warn(message);
  }
  await store.problems.forget('project', (entry) => !astray.has(entry) && !failures.has(entry));
  await store.problems.forget('incident', (_incident, since) => since < now() - DELETED_INCIDENT_MEMORY);
  await store.problems.forget('chat', (variable) => !(variable in writer.chatReadyAt));
  await store.problems.clear('token', EVERY_TASK);
}
