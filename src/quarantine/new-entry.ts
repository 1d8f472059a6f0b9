import { UsageError } from '../model/errors.js';
import type { QuarantineEntry } from './entry.js';
import { namesakesOf, sizeOf } from './judge.js';
import type { Report, ReportedFailure } from './report.js';
import { saysTooLittle } from './same-error.js';

export type Terms = Pick<QuarantineEntry, 'issue' | 'owner' | 'expires'>;

/** The entry that would excuse this failure of these reports. Throws a `UsageError` if none safely could. */
export function entryFor(failure: ReportedFailure, reports: Report[], terms: Terms): QuarantineEntry {
  const { test, error, file, suite } = failure;
  const refusal = (reason: string) => new UsageError(`${test || 'A failure'} cannot be quarantined: ${reason}.`);
  if (failure.isOfSuite) throw refusal('it stands for a suite that failed to load or to set up');
  if (saysTooLittle(error))
    throw refusal(`its error, "${error}", would fit any failure. Make the test say what failed`);

  const namesakes = namesakesOf(failure, reports);
  const isOnlyOne = (place: string) => namesakes.filter((places) => places.includes(place)).length === 1;
  // An absolute path differs from one machine to the next.
  const ownFile = file && !/^(?:[A-Za-z]:)?[\\/]/.test(file) ? file : undefined;
  const place = namesakes.length > 1 ? [ownFile, suite].find((each) => each && isOnlyOne(each)) : ownFile;
  if (namesakes.length > 1 && !place) throw refusal(`${namesakes.length} tests have this name. Rename one`);
  return {
    test: test.trim(),
    ...(place && { in: place }),
    error,
    ...terms,
    suiteSize: sizeOf(reports),
    ...(reports.length > 1 && { reports: reports.length }),
  };
}
