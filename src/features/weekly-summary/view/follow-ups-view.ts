import type { IncidentRecord } from '../../../history/incident-record.js';
import { causeTitle, type LabelScheme } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import { DAY, type Instant } from '../../../model/time.js';
import { type FollowUpView, followUpViews } from '../../../reports/follow-up-view.js';
import { distinctFollowUps, isOpen, withoutFollowUp } from '../../../reports/follow-ups.js';
import { repeatsAmong } from '../../../reports/repeats.js';
import { listingOf, type WeeklyFigures } from '../../../reports/weekly-figures.js';
import { type IncidentListView, type IncidentView, incidentListView, incidentView } from './incident-list-view.js';

const LISTED = 15;
const NAME_LENGTH = 80;

export interface FollowUpsView {
  /** The longest open first. */
  followUps: { count: number; listed: (FollowUpView & { ageDays: number })[] };
  /** The lasting causes of the twelve weeks. */
  withoutFollowUp: IncidentListView;
  repeats: {
    count: number;
    listed: {
      incident: IncidentView;
      earlier: IncidentView;
      times: number;
      /** The gap's title, or null where it is the same failure. */
      testGap: string | null;
      name: string | null;
      followedUp: boolean;
      followUps: FollowUpView[];
    }[];
  };
}

export function followUpsView({ incidents, known }: WeeklyFigures, scheme: LabelScheme, now: Instant): FollowUpsView {
  const open = distinctFollowUps(known.followUps.filter(isOpen));
  const repeats = repeatsAmong(incidents, known);
  const view = (incident: IncidentRecord): IncidentView => incidentView(incident, scheme, now);
  return {
    followUps: {
      count: open.length,
      listed: open
        .flatMap((each) =>
          followUpViews([each]).map((shown) => ({
            ...shown,
            ageDays: Math.max(0, Math.floor((now - each.linkedAt) / DAY)),
          })),
        )
        .slice(0, LISTED),
    },
    withoutFollowUp: incidentListView(
      listingOf(withoutFollowUp(known.incidents, known.followUps, scheme), LISTED),
      scheme,
      now,
    ),
    repeats: {
      count: repeats.length,
      listed: repeats
        .filter(({ incident }) => !incident.confidential)
        .sort((a, b) => b.followUps.length - a.followUps.length || b.times - a.times)
        .slice(0, LISTED)
        .map(({ incident, earlier, times, same, broken, followUps }) => {
          const name = (same === 'failure' && broken.test) || broken.job;
          return {
            ...{ incident: view(incident), earlier: view(earlier), times },
            testGap: same === 'gap' ? causeTitle(scheme, broken.gap ?? '') : null,
            name: name && shorten(name, NAME_LENGTH),
            followedUp: followUps.length > 0,
            followUps: followUpViews(followUps),
          };
        }),
    },
  };
}
