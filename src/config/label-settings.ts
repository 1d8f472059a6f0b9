import { z } from 'zod';
import { DEFAULT_LABEL_PREFIX } from '../model/root-cause.js';

// GitLab splits label lists at commas, and a quote would end the name in `/label ~"…"`.
export const labelName = z
  .string()
  .trim()
  .regex(/^[^,"\r\n]{1,255}$/, 'expected a label name of 1 to 255 characters, without commas or double quotes');

const causeFields = z.strictObject({
  label: labelName.optional(),
  aliases: z.array(labelName).optional(),
  title: z.string().min(1).optional(),
  description: z.string().optional(),
  prevention: z.string().optional(),
  color: z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour such as "#6699cc", in quotes')
    .optional(),
  transient: z.boolean().optional(),
});
export type CauseFields = z.output<typeof causeFields>;

export const causeOverrides = z.record(
  z.string().regex(/^[a-z][a-z0-9_]*$/, 'expected an id in lower case, such as flaky_test'),
  z.union([labelName, z.literal(false), causeFields], {
    error:
      'expected a label name, false, or a mapping of label, aliases, title, description, prevention, color and transient',
  }),
);

export const labelSettingsSchema = z.strictObject({
  preset: z.enum(['gitlab']).nullable().default(null).describe("`gitlab` uses the labels of GitLab's own tracker."),
  prefix: labelName.default(DEFAULT_LABEL_PREFIX).describe("Put before a root cause's id to make its label."),
  obstaclePrefix: labelName
    .default('master_broken::unknown_because::')
    .describe('The same for what stood in the way of an unknown cause.'),
  causes: causeOverrides
    .default({})
    .describe(
      'By id: a label that you already have, `false` to drop the cause, or the fields of a cause to change or add.',
    ),
  obstacles: z
    .partialRecord(z.enum(['lack_of_data', 'lack_of_tooling', 'lack_of_knowledge', 'pipeline_complexity']), labelName)
    .default({})
    .describe('By id: the label of an obstacle, in place of `obstaclePrefix` and the id.'),
  placeholders: z.array(labelName).default([]).describe('Labels that count as no RCA label.'),
});
export type LabelSettings = z.output<typeof labelSettingsSchema>;
