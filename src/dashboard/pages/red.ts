import { redHours, redStretches } from '../../history/red-hours.js';
import { formatDuration, toTenths } from '../../model/duration.js';
import { localTime, PAGE_SIZE, type Page, pager, skipped, webLink } from '../page.js';

export const red: Page = async (request) => {
  const { store, selection, projects, filter, now } = request;
  const { period } = selection;
  const spans = await store.pipelines.redSpans(filter);
  const end = Math.min(period.end, now());
  const stretches = redStretches(spans, period.start, end).reverse();
  const from = skipped(selection);
  return {
    heading: 'When the branch was red',
    hours: toTenths(redHours(stretches, period.start, end)),
    rows: stretches.slice(from, from + PAGE_SIZE).map((stretch) => {
      const project = projects.find(({ id }) => id === stretch.projectId);
      return {
        project: project?.path ?? String(stretch.projectId),
        branch: stretch.branch,
        pipelineId: stretch.pipelineId,
        url: project ? webLink(`${project.url}/-/pipelines/${stretch.pipelineId}`) : null,
        from: localTime(request, stretch.from),
        until: localTime(request, stretch.until),
        duration: formatDuration(stretch.until - stretch.from),
      };
    }),
    pager: pager(selection, 'red', {}, stretches.length > from + PAGE_SIZE),
  };
};
