import { unlessDenied } from '../../gitlab/errors.js';
import type { Sources } from '../../history/sources.js';
import type { Issue } from '../../model/incident.js';
import type { LabelUses } from '../labels/survey.js';
import { isMasterBroken } from '../selection.js';

const INCIDENTS_READ = 1000;

/** A tracker may also hold production incidents, whose causes are not ours. They count only if nothing is selected. */
export async function readLabelUses(sources: Sources): Promise<LabelUses> {
  const { gitlab, scope, config } = sources;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const uses: LabelUses = new Map((await gitlab.administration.labelNames(home.id)).map((name) => [name, 0]));
  const recent = (await unlessDenied(recentlyChanged(sources, INCIDENTS_READ))) ?? [];
  const selected = recent.filter((issue) => isMasterBroken(issue, config.incidents, identity));
  for (const { labels } of selected.length > 0 ? selected : recent.filter(({ type }) => type === 'incident'))
    for (const label of labels) uses.set(label, (uses.get(label) ?? 0) + 1);
  return uses;
}

/** Up to `limit` issues of each type that the bot looks at. */
export async function recentlyChanged({ gitlab, scope, config }: Sources, limit: number): Promise<Issue[]> {
  const home = await scope.home();
  const recent: Issue[] = [];
  for (const type of config.incidents.types) {
    let listed = 0;
    for await (const issue of gitlab.issues.list(home.id, { type, newestChangeFirst: true })) {
      recent.push(issue);
      if (++listed === limit) break;
    }
  }
  return recent;
}
