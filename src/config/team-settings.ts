import { z } from 'zod';

const pattern = z.string().trim().min(1);
const patterns = z
  .union([pattern, z.array(pattern)], { error: 'expected a pattern or a list of them' })
  .default([])
  .transform((given) => [given].flat());

const team = z
  .strictObject({ projects: patterns, paths: patterns, jobs: patterns })
  .refine((lists) => Object.values(lists).some((list) => list.length > 0), 'expected `projects`, `paths` or `jobs`');

export const teamSettingsSchema = z
  .record(z.string().trim().min(1), team)
  .default({})
  .describe(
    'Teams by name, each with the `projects`, `paths` and `jobs` that are its own. CODEOWNERS names the others.',
  );

export type TeamSettings = z.output<typeof teamSettingsSchema>;
