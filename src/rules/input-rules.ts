import { z } from 'zod';
import { packageFile } from '../config/package-files.js';
import { readText, YamlFile } from '../config/yaml-file.js';
import { messageOf } from '../model/errors.js';
import { INPUT_KINDS, type InputSource, spelling } from '../model/job-input.js';

const GROUPS = ['name', 'version', 'group', 'neededBy', 'removed', 'own', 'list'];

const groupsOf = (pattern: RegExp | undefined): string[] =>
  Object.keys((pattern && new RegExp(`${pattern.source}|`).exec('')?.groups) ?? {});

const wholeLine = z.string().transform((source, context) => {
  try {
    return new RegExp(`^(?:${source})$`);
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error) });
    return z.NEVER;
  }
});

const pattern = z
  .preprocess(
    (written) => (typeof written === 'string' ? { line: written } : written),
    z.strictObject({
      line: wholeLine,
      after: wholeLine.optional(),
      each: wholeLine.optional(),
      name: z.string().optional(),
    }),
  )
  .superRefine(({ line, after, each, name }, context) => {
    const groups = [line, after, each].flatMap(groupsOf);
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    for (const group of groups)
      if (!GROUPS.includes(group)) refuse(`unknown group \`${group}\`, expected one of ${GROUPS.join(', ')}`);
    if (!name && !groups.includes('name') && !groups.includes('own')) refuse('expected a `name` or an `own`');
    if (Boolean(each) !== groups.includes('list')) refuse('expected `each` and the group `list` together');
  });

const source = z.strictObject({
  kind: z.enum(INPUT_KINDS),
  lockfiles: z.array(z.string()).default([]),
  patterns: z.array(pattern).min(1),
  importedAs: z
    .record(z.string(), z.array(z.string()))
    .default({})
    .transform((names) => Object.fromEntries(Object.entries(names).map(([name, as]) => [spelling(name), as]))),
});

export type InputPattern = z.output<typeof pattern>;
export type InputRules = Record<string, InputSource & { patterns: InputPattern[] }>;

export function readInputRules(path: string): InputRules {
  const file = new YamlFile(path, readText(path, 'the patterns for inputs'));
  return file.parse(z.strictObject({ sources: z.record(z.string(), source) })).sources;
}

let builtIn: InputRules | undefined;

export function inputRules(): InputRules {
  builtIn ??= readInputRules(packageFile('rules/inputs.yml'));
  return builtIn;
}
