import { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf } from '../model/errors.js';
import { labelName } from './label-settings.js';

const mask = z.string().superRefine((pattern, context) => {
  try {
    RE2JS.compile(pattern);
  } catch (error) {
    context.addIssue({ code: 'custom', message: `expected an RE2 regular expression (${messageOf(error)})` });
  }
});

const fileIssues = z
  .strictObject({
    enabled: z
      .boolean()
      .default(false)
      .describe('File an issue in `RCA_PROJECT` for a flaky test, or a cluster that costs many jobs.'),
    openAt: z.int().positive().default(20).describe('Jobs lost in 7 days at which it is filed.'),
    closeBelow: z.int().positive().default(2).describe('Jobs lost in 7 days below which it is closed.'),
    flakesAt: z.int().positive().default(3).describe('Flakes in 7 days at which a flaky test gets one.'),
    maxPerDay: z.int().positive().default(3).describe('The most issues to file in 24 hours.'),
    labels: z.array(labelName).default([]).describe('Labels for those issues.'),
  })
  .refine(({ openAt, closeBelow }) => closeBelow < openAt, {
    path: ['closeBelow'],
    error: 'expected a number below openAt',
  });

export const historySettingsSchema = z.strictObject({
  enabled: z
    .boolean()
    .default(true)
    .describe('Record the failures of `RCA_PROJECT` and of the projects named in `RCA_WATCH`.'),
  groups: z.boolean().default(false).describe('Also those of every project in the watched groups.'),
  retentionDays: z.int().positive().default(90).describe('How long failures are kept.'),
  masks: z
    .array(mask)
    .default([])
    .describe("Regular expressions for what else to blank in a failure's reason: the first group, or the whole match."),
  junitPaths: z
    .array(z.string().min(1))
    .default([])
    .describe("JUnit files in a job's artifacts, to read for retried attempts."),
  fileIssues: fileIssues.prefault({}),
});
