import { findChangeLinks, findIssueLink } from '../../gitlab/ci-links.js';
import type { Readers } from '../../gitlab/readers.js';
import type { Scope } from '../../gitlab/scope.js';
import type { Gap, Hidden, Project } from '../../model/pipeline.js';
import { type Diagnosis, historyOrNull, type Symptom, withSymptoms } from '../analysis.js';
import { changesIn, stillAsPosted, withoutChanges, withoutLog, withoutTitles } from '../judge/withheld.js';

export interface Evidence {
  breaks: Diagnosis[];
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
  { breaks, gaps }: Evidence,
  posted: Diagnosis[],
): Promise<Evidence> {
  const addresses = await scope.addresses();
  const withheld = new Map(gaps.flatMap((gap) => (gap.kind === 'less_visible' ? [[gap.project, gap.hidden]] : [])));

  const shownOf = async (diagnosis: Diagnosis): Promise<Diagnosis> => {
    const hidden = new Map<string, Hidden | null>();
    // A job that ran downstream can have its suspects in the project that triggered it.
    const ofChanges = changesIn(diagnosis).flatMap(({ url }) => findChangeLinks(url, addresses)[0]?.projectPath ?? []);
    for (const where of [...diagnosis.symptoms.map(({ project }) => project), ...ofChanges.map((path) => ({ path }))])
      if (!hidden.has(where.path)) hidden.set(where.path, await hiddenFrom(readers, await scope.locate(where)));
    const shown = without(diagnosis, hidden, posted);
    if (shown !== diagnosis) for (const [project, what] of hidden) if (what) withheld.set(project, what);
    return withSymptoms(
      shown,
      await Promise.all(shown.symptoms.map((each) => withNameableIssue(scope, readers, each))),
    );
  };

  const shown: Diagnosis[] = [];
  for (const diagnosis of breaks) shown.push(await shownOf(diagnosis));
  return {
    breaks: shown,
    gaps: [
      ...gaps.filter(({ kind }) => kind !== 'less_visible'),
      ...[...withheld].map(([project, hidden]): Gap => ({ kind: 'less_visible', project, hidden })),
    ],
  };
}

/** The diagnosis itself if there is nothing to take out. */
function without(diagnosis: Diagnosis, byProject: Map<string, Hidden | null>, posted: Diagnosis[]): Diagnosis {
  const hidden = new Set(byProject.values());
  const hidesLog = ({ project }: Symptom): boolean => byProject.get(project.path) === 'logs';
  const shown = hidden.has('unknown') ? stillAsPosted(diagnosis, posted) : diagnosis;
  if (shown.symptoms.some(hidesLog)) {
    const bare = { ...withoutChanges(shown), branch: null };
    return withSymptoms(
      bare,
      bare.symptoms.map((each) => (hidesLog(each) ? withoutLog(each) : each)),
    );
  }
  // A date may have been read from the test's file.
  const tellsOfCode = shown.regression?.range || shown.regression?.moves?.some(({ evidence }) => evidence === 'test');
  if (changesIn(shown).length === 0 && !(tellsOfCode && hidden.has('code'))) return shown;
  if (hidden.has('logs') || hidden.has('code')) return withoutChanges(shown);
  return hidden.has('mergeRequests') ? withoutTitles(shown) : shown;
}

async function withNameableIssue(scope: Scope, readers: Readers, symptom: Symptom): Promise<Symptom> {
  const { history } = symptom;
  if (!history?.knownIssue) return symptom;
  const link = findIssueLink(history.knownIssue.url, await scope.addresses());
  const nameable = await readers.mayRead(link && (await scope.locate({ path: link.projectPath })), 'issues');
  return nameable ? symptom : { ...symptom, history: historyOrNull({ ...history, knownIssue: null }) };
}
