import { expect, it } from 'vitest';
import { latestDueWeek, parseWeek, weekBefore, weekOf } from '../../src/reports/week.js';

it('New Year can fall in week 53 of the year before', () => {
  const week = weekOf(Date.parse('2027-01-01T12:00Z'), 'UTC');
  expect(week).toMatchObject({ id: '2026-W53', firstDay: '2026-12-28', lastDay: '2027-01-03' });
  expect(weekBefore(parseWeek('2027-W01', 'UTC'), 'UTC')).toEqual(week);
});

it('a week in which the clocks change runs from local midnight to local midnight', () => {
  const { start, end } = parseWeek('2026-w13', 'Europe/Berlin');
  expect([start, end]).toEqual([Date.parse('2026-03-22T23:00Z'), Date.parse('2026-03-29T22:00Z')]);
});

it.each(['2025-W53', '2026-W00', '2026-51', 'last'])('%s is no week', (text) =>
  expect(parseWeek(text, 'UTC')).toBeNull(),
);

it.each([
  ['2026-12-21T07:59-05:00', '2026-W50'],
  ['2026-12-21T08:00-05:00', '2026-W51'],
  ['2026-12-27T23:59-05:00', '2026-W51'],
])('at %s the latest summary due is of %s', (now, id) => {
  expect(latestDueWeek(Date.parse(now), '08:00', 'America/New_York').id).toBe(id);
});
