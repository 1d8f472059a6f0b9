import { unlessDenied } from '../../gitlab/errors.js';
import { locateChange } from '../../gitlab/locate-change.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Scope } from '../../gitlab/scope.js';
import type { Diagnosis } from '../analysis.js';
import { attributed, hasFailure } from '../judge/attribution.js';
import type { Attribution, Change } from '../suspects.js';
import { changeOfCommit, changeOfRequest } from './changes.js';

/** Applies the latest word of a bisection, or of a person, on who broke it. */
export async function withAttribution(
  scope: Scope,
  reader: GitLabReader,
  diagnosis: Diagnosis,
  attributions: Attribution[],
): Promise<Diagnosis> {
  const { regression } = diagnosis;
  const attribution = attributions.findLast(({ failure }) => hasFailure(diagnosis, failure));
  if (!attribution || !regression) return diagnosis;
  const url = attribution.culprit?.url;
  const isUnlisted = url && !regression.suspects.some((suspect) => suspect.url === url);
  const change = isUnlisted ? await unlessDenied(changeAt(scope, reader, url)) : null;
  return { ...diagnosis, regression: attributed(regression, attribution, change) };
}

async function changeAt(scope: Scope, reader: GitLabReader, url: string): Promise<Change | null> {
  const found = await locateChange(scope, url);
  if (!found) return null;
  const { link, project } = found;
  return 'iid' in link
    ? changeOfRequest(project, await reader.mergeRequest(project.id, link.iid))
    : changeOfCommit(project, await reader.commit(project.id, link.sha));
}
