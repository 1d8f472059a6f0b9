import type { IncidentRecord } from '../../../history/incident-record.js';
import type { Located } from '../../../history/teams.js';
import { causeTitle, type LabelScheme } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import { DAY, type Instant } from '../../../model/time.js';
import { type FollowUpView, followUpViews } from '../../../reports/follow-up-view.js';
import { distinctFollowUps, isOpen, withoutFollowUp } from '../../../reports/follow-ups.js';
import {
  type IncidentListView,
  type IncidentView,
  incidentListView,
  incidentView,
} from '../../../reports/incident-list-view.js';
import { repeatsAmong } from '../../../reports/repeats.js';
import { listingOf, type WeeklyFigures } from '../../../reports/weekly-figures.js';

const LISTED = 15;
const NAME_LENGTH = 80;

export interface FollowUpsView {
  /** The longest open first. */
  followUps: { count: number; listed: (FollowUpView & { ageDays: number })[] };
  /** The lasting causes of the twelve weeks. */
  withoutFollowUp: IncidentListView & { incidents: { owner: string | null }[] };
  repeats: {
    count: number;
    listed: {
      incident: IncidentView;
      earlier: IncidentView;
      times: number;
      /** The gap's title, or null where it is the same failure. */
      gap: string | null;
      name: string | null;
      followedUp: boolean;
      followUps: FollowUpView[];
    }[];
  };
}

export function followUpsView(
  { incidents, known }: WeeklyFigures,
  scheme: LabelScheme,
  teamOf: (place: Located) => string | null,
  now: Instant,
): FollowUpsView {
  const open = distinctFollowUps(known.followUps.filter(isOpen));
  const repeats = repeatsAmong(incidents, known);
  const view = (incident: IncidentRecord): IncidentView => incidentView(incident, scheme, now);
  const lasting = incidentListView(
    listingOf(withoutFollowUp(known.incidents, known.followUps, scheme), LISTED),
    scheme,
    now,
  );
  const ownerOf = ({ iid, assignees }: IncidentView): string | null => {
    const [team] = known.breaks.flatMap((broken) => (broken.iid === iid && teamOf(broken)) || []);
    return team ?? assignees[0] ?? null;
  };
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
    withoutFollowUp: { ...lasting, incidents: lasting.incidents.map((each) => ({ ...each, owner: ownerOf(each) })) },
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
            gap: same === 'gap' ? causeTitle(scheme, broken.checkGap ?? '') : null,
            name: name && shorten(name, NAME_LENGTH),
            followedUp: followUps.length > 0,
            followUps: followUpViews(followUps),
          };
        }),
    },
  };
}
