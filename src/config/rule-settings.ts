import { z } from 'zod';

export const ruleSettingsSchema = z.strictObject({
  paths: z.array(z.string().min(1)).default([]).describe('Your own rule files, or folders of them.'),
  disable: z.array(z.string().min(1)).default([]).describe('Ids of categories to leave out.'),
});

/** What a user changes about the built-in categories. */
export type RuleSettings = z.output<typeof ruleSettingsSchema>;
