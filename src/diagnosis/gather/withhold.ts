import { findChangeLinks, findIssueLink } from '../../gitlab/ci-links.js';
import type { Readers } from '../../gitlab/readers.js';
import type { Scope } from '../../gitlab/scope.js';
import type { Gap, Hidden, Project } from '../../model/pipeline.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Finding } from '../analysis.js';
import { historyOrNull } from '../analysis.js';
import { passedOnRetry } from '../judge/rank-findings.js';
import { changesIn, stillAsPosted, withoutChanges, withoutLogs, withoutTitles } from '../judge/withheld.js';

export interface Evidence {
  findings: Finding[];
  gaps: Gap[];
}

/** What hides more comes first. */
const HIDDEN = ['logs', 'code', 'mergeRequests'] as const;

/** The first of a project's features that some of the readers may not read, or `unknown` while GitLab fails to say. */
export async function hiddenFrom(readers: Readers, project: Project | string): Promise<Hidden | null> {
  if (typeof project === 'string') return (await readers.mayRead(project, 'logs')) ? null : 'logs';
  for (const feature of HIDDEN) {
    const obstacle = await readers.obstacleTo(project, feature);
    if (obstacle) return obstacle.kind === 'members_unavailable' ? 'unknown' : feature;
  }
  return null;
}

/**
 * Takes out what some of the readers may not read, and says so in a gap. `posted` is what they are shown already.
 * That is checked again too, since a confidential incident can be made public.
 */
export async function withhold(
  scope: Scope,
  readers: Readers,
  { findings, gaps }: Evidence,
  posted: Finding[],
): Promise<Evidence> {
  const addresses = await scope.addresses();
  const withheld = new Map(gaps.flatMap((gap) => (gap.kind === 'less_visible' ? [[gap.project, gap.hidden]] : [])));

  const shownOf = async (finding: Finding): Promise<Finding> => {
    const { path } = finding.project;
    const hidden = new Map([[path, await hiddenFrom(readers, await scope.locate(finding.project))]]);
    // A job that ran downstream can have its suspects in the project that triggered it.
    for (const { url } of hidden.get(path) === 'logs' ? [] : changesIn(finding)) {
      const other = findChangeLinks(url, addresses)[0]?.projectPath ?? path;
      if (!hidden.has(other)) hidden.set(other, await hiddenFrom(readers, await scope.locate({ path: other })));
    }
    const shown = without(finding, hidden, posted);
    if (shown !== finding) for (const [project, what] of hidden) if (what) withheld.set(project, what);
    return withNameableIssue(scope, readers, shown);
  };
  const gapOf = async (gap: Gap): Promise<Gap> =>
    gap.kind !== 'invalid_config' || (await readers.mayRead(await scope.locate({ path: gap.project }), 'logs'))
      ? gap
      : { ...gap, message: null };

  const shown: Finding[] = [];
  for (const finding of findings) shown.push(await shownOf(finding));
  return {
    findings: shown,
    gaps: [
      ...(await Promise.all(gaps.filter(({ kind }) => kind !== 'less_visible').map(gapOf))),
      ...[...withheld].map(([project, hidden]): Gap => ({ kind: 'less_visible', project, hidden })),
    ],
  };
}

/** The finding itself if there is nothing to take out. */
function without(finding: Finding, byProject: Map<string, Hidden | null>, posted: Finding[]): Finding {
  const hidden = new Set(byProject.values());
  if (byProject.get(finding.project.path) === 'logs') return withoutLogs(finding);
  if (hidden.has('unknown')) return stillAsPosted(finding, posted);
  const namesChanges = changesIn(finding).length > 0;
  const wasNotSearched =
    !finding.regression && finding.course && !blamesEnvironment(finding) && !passedOnRetry(finding);
  if (hidden.has('logs') || hidden.has('code'))
    return namesChanges || wasNotSearched ? withoutChanges(finding) : finding;
  return hidden.has('mergeRequests') && namesChanges ? withoutTitles(finding) : finding;
}

async function withNameableIssue(scope: Scope, readers: Readers, finding: Finding): Promise<Finding> {
  const { history } = finding;
  if (!history?.knownIssue) return finding;
  const link = findIssueLink(history.knownIssue.url, await scope.addresses());
  const nameable = await readers.mayRead(link && (await scope.locate({ path: link.projectPath })), 'issues');
  return nameable ? finding : { ...finding, history: historyOrNull({ ...history, knownIssue: null }) };
}
