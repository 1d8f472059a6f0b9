import { redStretches } from '../../history/red-hours.js';
import { MINUTE } from '../../model/time.js';
import { localTime, type Page, webLink } from '../page.js';
import { Selected } from '../selected.js';
import { tableOf } from '../table.js';
import { breakTabs } from './breaks.js';

export const red: Page = async (request) => {
  const { selection, projects } = request;
  const { period } = selection;
  const now = request.now();
  const spans = await new Selected(request).redSpans();
  const stretches = redStretches(spans, period.start, Math.min(period.end, now))
    .filter(({ from }) => from < period.end)
    .map((stretch) => {
      const project = projects.find(({ id }) => id === stretch.projectId);
      return {
        ...stretch,
        project: project?.path ?? String(stretch.projectId),
        url: project?.url ? webLink(`${project.url}/-/pipelines/${stretch.pipelineId}`) : null,
        // By the clock's minutes, so that the column agrees with the times beside it and adds up to the total.
        minutes: Math.floor(stretch.until / MINUTE) - Math.floor(stretch.from / MINUTE),
      };
    });
  const { rows, table } = tableOf(
    request,
    stretches,
    [
      { name: 'First failed pipeline', sort: 'project', by: ({ project }) => project },
      { name: 'From', sort: 'from', type: 'time', by: ({ from }) => from },
      { name: 'Until', sort: 'until', type: 'time', by: ({ until }) => until },
      { name: 'Red for', sort: 'duration', type: 'number', by: ({ minutes }) => minutes },
    ],
    'from',
  );
  return {
    heading: 'When the branch was red',
    tabs: breakTabs(request, 'red'),
    total: hoursAndMinutes(stretches.reduce((sum, { minutes }) => sum + minutes, 0)),
    rows: rows.map((row) => ({
      ...row,
      from: localTime(request, row.from),
      until: localTime(request, row.until),
      stillRed: row.goesOn && period.end > now,
      duration: hoursAndMinutes(row.minutes),
    })),
    table,
  };
};

function hoursAndMinutes(total: number): string {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  return [hours > 0 && `${hours.toLocaleString('en')} h`, (minutes > 0 || hours === 0) && `${minutes} min`]
    .filter(Boolean)
    .join(' ');
}
