import { z } from 'zod';
import { isBranchName } from '../model/branch-name.js';

const jobName = z
  .string()
  .trim()
  .min(1)
  .refine((name) => !name.includes('*'), "expected a job's whole name, without `*`");

export const bisectSettingsSchema = z.strictObject({
  jobs: z
    .array(jobName)
    .default([])
    .describe('The jobs that may be run again on other commits, with their prerequisites. `[]` allows none.'),
  maxRunsPerBreak: z.int().min(4).default(15).describe('The most pipelines to start for one break.'),
  maxRunsPerDay: z.int().min(4).default(40).describe('The most to start in one project in 24 hours.'),
  branchPrefix: z
    .string()
    .refine((prefix) => isBranchName(`${prefix}bisect`), 'expected the start of a branch name, such as "ci/"')
    .default('rca-bot/')
    .describe('How the names of the temporary branches begin. No protected branch may match them.'),
});
