import { z } from 'zod';
import { messageOf } from '../model/errors.js';
import { FAMILIES } from '../model/verdict.js';
import { parseExpression, STRENGTHS, TRAITS, toRegExp } from './rule.js';

const expression = z
  .string()
  .min(1)
  .superRefine((text, context) => {
    try {
      toRegExp(parseExpression(text));
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  });

const family = z.enum(FAMILIES).exclude(['passed']);

const pattern = z.union([
  expression,
  z.strictObject({
    match: expression,
    with: z.array(expression).optional(),
    followedBy: expression.optional(),
    unless: expression.optional(),
    command: expression.optional(),
    during: z.array(family).optional(),
    notDuring: z.array(family).optional(),
    quote: expression.optional(),
    title: expression.optional(),
    strength: z.enum(STRENGTHS).optional(),
    linesBefore: z.int().min(0).max(25).optional(),
  }),
]);

export const categoryId = z.string().regex(/^[\w:.-]+$/, 'expected an id of letters, digits and _ . : -');

export const categorySchema = z
  .strictObject({
    description: z.string().min(1),
    family,
    familyFromCommand: z.boolean().default(false),
    traits: z.array(z.enum(TRAITS)).default([]),
    rootCause: z.string().min(1),
    transient: z.boolean().default(false),
    advice: z.string().min(1).optional(),
    strength: z.enum(STRENGTHS).default('specific'),
    ignoreCase: z.boolean().default(false),
    anywhere: z.boolean().default(false),
    patterns: z.array(pattern).default([]),
    summaries: z.array(pattern).default([]),
    wording: z.array(pattern).default([]),
    lasting: z.strictObject({ when: expression, advice: z.string().min(1) }).optional(),
    commands: z.array(expression).default([]),
    failureReasons: z.array(z.string()).default([]),
    examples: z
      .strictObject({ match: z.array(z.string()).default([]), noMatch: z.array(z.string()).default([]) })
      .default({ match: [], noMatch: [] }),
  })
  .refine(
    ({ patterns, summaries, wording, failureReasons }) =>
      [patterns, summaries, wording, failureReasons].flat().length > 0,
    {
      message: 'expected at least one of patterns, summaries, wording and failureReasons',
    },
  );

export const ruleFileSchema = z.strictObject({
  categories: z.record(categoryId, categorySchema),
});

export type PatternDefinition = z.infer<typeof pattern>;

/** A category as written in a rule file, with its defaults filled in. */
export type CategoryDefinition = z.infer<typeof categorySchema> & { id: string; userSupplied: boolean };
