import type { Analysis } from '../../../diagnosis/analysis.js';
import { breakView } from '../../../diagnosis/view/break-view.js';
import { url } from '../../../markdown/escape.js';
import { withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import { shorten } from '../../../model/text.js';
import type { NewRequest } from '../../../publish/open-request.js';
import type { RevertPlan } from '../decide/revert-plan.js';
import type { Situation } from '../decide/situation.js';

const TITLE_LENGTH = 240;

/** What the readers of a revert may be told. */
export interface RevertEvidence {
  analysis: Analysis;
  namesIncident: boolean;
}

/** The merge request that reverts a change, in the words that GitLab itself uses for one. */
export function revertRequest(
  { diagnosis, project, change, commit, branch }: RevertPlan,
  readable: RevertEvidence | undefined,
  { issue, scheme }: Situation,
  templates: Templates,
): NewRequest {
  const analysis = issue.confidential ? undefined : readable?.analysis;
  const judged = analysis?.breaks.find(({ id, symptoms }) => id === diagnosis.id && symptoms[0].jobs[0]?.name);
  const incident = readable?.namesIncident ? issue : null;
  const evidence = templates.render('revert-request', {
    break: analysis && judged ? breakView([judged], analysis, scheme, false) : null,
    incidentUrl: incident && url(incident.url),
  });
  const reverts =
    change.iid === null ? `This reverts commit ${commit?.sha}` : `This reverts merge request !${change.iid}`;
  return {
    projectId: project.id,
    change: { sha: commit?.sha ?? '', iid: change.iid },
    sourceBranch: branch,
    targetBranch: diagnosis.branch ?? '',
    // A title's mentions and references are live.
    title: `Revert "${shorten(change.title ?? change.reference, TITLE_LENGTH).replace(/@(?=\S)/g, '@\u2060')}"`,
    description: withMarker('revert-request', { incident: incident?.iid }, `${reverts}\n\n${evidence}`),
  };
}
