import { judgeBreaks } from '../../../diagnosis/judge/judge-breaks.js';
import { breakView } from '../../../diagnosis/view/break-view.js';
import { url } from '../../../markdown/escape.js';
import { withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import { shorten } from '../../../model/text.js';
import { Readers } from '../../../model/visibility.js';
import type { RevertRequest } from '../../../publish/open-revert.js';
import type { RevertPlan } from '../decide/revert-plan.js';
import type { Situation } from '../decide/situation.js';

const TITLE_LENGTH = 240;

/** The merge request that reverts a change, in the words that GitLab itself uses for one. */
export function revertRequest(
  { finding, project, change, commit, branch }: RevertPlan,
  situation: Situation,
  templates: Templates,
): RevertRequest {
  const { issue, analysis, config, scheme } = situation;
  const judged = judgeBreaks(analysis.findings, analysis.gaps).find(({ findings }) =>
    findings.some(({ key }) => key === finding.key),
  );
  // The logs are the project's own, but its merge requests may have more readers than they do.
  const quotable = judged && !issue.confidential && Readers.of(project, config).mayQuote(project);
  const evidence = templates.render('revert-request', {
    break: quotable ? breakView(judged, analysis, scheme, false) : null,
    incidentUrl: url(issue.url),
  });
  const reverts =
    change.iid === null ? `This reverts commit ${commit?.sha}` : `This reverts merge request !${change.iid}`;
  return {
    projectId: project.id,
    sha: commit?.sha ?? '',
    iid: change.iid,
    sourceBranch: branch,
    targetBranch: finding.branch ?? '',
    // A title's mentions and references are live.
    title: `Revert "${shorten(change.title ?? change.reference, TITLE_LENGTH).replace(/@(?=\S)/g, '@\u2060')}"`,
    description: withMarker('revert-request', { incident: issue.iid }, `${reverts}\n\n${evidence}`),
  };
}
