import { expect, it } from 'vitest';
import { nextWorkingTime } from '../../src/features/incident-thread/decide/working-hours.js';

const OFFICE = { enabled: true, days: ['mon', 'tue', 'wed', 'thu', 'fri'], from: '09:00', to: '17:00' };
const NIGHTS = { ...OFFICE, from: '22:00', to: '06:00' };

it.each([
  ['within hours', OFFICE, '2026-03-24T16:59+01:00', '2026-03-24T16:59+01:00'],
  ['at closing time', OFFICE, '2026-03-24T17:00+01:00', '2026-03-25T09:00+01:00'],
  ['over a weekend on which the clocks change', OFFICE, '2026-03-27T18:00+01:00', '2026-03-30T09:00+02:00'],
  ["in the small hours of Friday's night shift", NIGHTS, '2026-03-21T03:00+01:00', '2026-03-21T03:00+01:00'],
  ['after that shift', NIGHTS, '2026-03-21T06:00+01:00', '2026-03-23T22:00+01:00'],
])('the next working time %s', (_, hours, from, expected) => {
  expect(nextWorkingTime(Date.parse(from), hours, 'Europe/Berlin')).toBe(Date.parse(expected));
});
