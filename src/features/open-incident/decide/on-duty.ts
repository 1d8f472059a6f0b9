import { DateTime } from 'luxon';
import type { Config } from '../../../config/schema.js';
import type { Instant } from '../../../model/time.js';

/** Any Monday will do, as long as it stays the same one. */
const FIRST_WEEK = { year: 2024, month: 1, day: 1 };

/** Who hears of a new incident: the failing file's owners, else whoever is on duty, else the triagers. */
export function whoHears(owners: string[], config: Config, now: Instant): { assignee?: string; mentions: string[] } {
  if (config.quiet) return { mentions: [] };
  const { rotation } = config.openIncidents;
  const zone = config.timezone;
  const weeks = Math.floor(
    DateTime.fromMillis(now, { zone }).diff(DateTime.fromObject(FIRST_WEEK, { zone }), 'weeks').weeks,
  );
  const onDuty = rotation[weeks % rotation.length];
  const responsible = owners.length > 0 ? owners : onDuty ? [onDuty] : [];
  // An assignee is mentioned too, since GitLab silently drops one who cannot be assigned.
  return responsible.length > 0
    ? { assignee: responsible.find((name) => !name.includes('/')), mentions: responsible }
    : { mentions: config.triagers };
}
