import { z } from 'zod';
import { FAMILIES } from '../model/verdict.js';

const categoryOverride = z.strictObject({
  description: z.string().min(1).optional().describe('What the category means, in a sentence.'),
  advice: z.string().min(1).optional().describe('What to try.'),
  family: z.enum(FAMILIES).exclude(['passed']).optional().describe('The kind of failure.'),
  rootCause: z.string().min(1).optional().describe('The id of the default root cause.'),
  transient: z.boolean().optional().describe('A retry of the same commit would probably pass.'),
});

/** The keys that the configuration and a rule file share. */
export const ruleChangesSchema = z.strictObject({
  disable: z.array(z.string().min(1)).default([]).describe('Ids of categories to leave out.'),
  override: z
    .record(z.string(), categoryOverride)
    .default({})
    .describe('By category id: a new `description`, `advice`, `family`, `rootCause` or `transient`.'),
});

export const ruleSettingsSchema = z.strictObject({
  paths: z
    .array(z.string().min(1))
    .default([])
    .describe("Your own rule files, or folders of them. GitLab's pattern files work too."),
  ...ruleChangesSchema.shape,
});

export type RuleChanges = z.output<typeof ruleChangesSchema>;

/** What a user changes about the built-in categories. */
export type RuleSettings = z.input<typeof ruleSettingsSchema>;
