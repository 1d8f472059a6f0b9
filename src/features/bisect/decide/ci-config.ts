import { Document, isScalar, parseDocument, visit } from 'yaml';
import { z } from 'zod';

const DEFAULT_STAGES = ['build', 'test', 'deploy'];
/** At the top of a file, these are the older way to write `default`. */
const GLOBAL_DEFAULTS = ['image', 'services', 'cache', 'before_script', 'after_script'];
const NOT_JOBS = [...GLOBAL_DEFAULTS, 'default', 'include', 'stages', 'variables', 'workflow'];

const mapping = z.record(z.string(), z.unknown());
const need = z.union([z.string().transform((job) => ({ job })), z.looseObject({ job: z.string().optional() })]);
const rule = z.object({ if: z.string().nullish(), when: z.string().nullish() });
const refs = z.union([
  z.string().array(),
  z.object({ refs: z.string().array().default([]) }).transform((only) => only.refs),
]);
/** A `!reference` leaves a list inside a list. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((list) => (list === undefined ? list : [list].flat(9)), item.array().optional());
const jobSchema = z.looseObject({
  stage: z.string().default('test'),
  needs: listOf(need),
  rules: listOf(rule),
  only: z.preprocess((only) => (typeof only === 'string' ? [only] : only), refs.optional()),
  parallel: z
    .union([z.number(), z.string(), z.object({ matrix: z.preprocess((list) => [list].flat(9), mapping.array()) })])
    .optional(),
  variables: mapping.optional(),
  dependencies: z.string().array().optional(),
  artifacts: z.looseObject({ reports: mapping.nullish() }).optional(),
  inherit: z.looseObject({ default: z.union([z.boolean(), z.string().array()]).optional() }).optional(),
});
const rootSchema = z.looseObject({
  default: mapping.nullish(),
  variables: mapping.nullish(),
  stages: z.preprocess((stages) => (stages ? [stages].flat(9) : DEFAULT_STAGES), z.string().array()),
});

export type JobConfig = z.output<typeof jobSchema>;

/** A commit's CI configuration, with each job's defaults folded into it. */
export interface CiConfig {
  /** Without `.pre` and `.post`. */
  stages: string[];
  variables: Record<string, unknown> | undefined;
  jobs: Map<string, JobConfig>;
}

/** Reads GitLab's `merged_yaml`, in which includes, `extends` and references are resolved. Null if it cannot be read. */
export function parseCiConfig(mergedYaml: string): CiConfig | null {
  const document = parseDocument(mergedYaml, { merge: true });
  if (document.errors.length > 0) return null;
  // A version such as 3.0 must not become 3.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && node.source && node.source !== String(node.value)) node.value = node.source;
    },
  });
  const root = rootSchema.safeParse(document.toJS({ maxAliasCount: -1 })).data;
  if (!root) return null;

  const defaults = withoutNulls({
    ...Object.fromEntries(GLOBAL_DEFAULTS.map((key) => [key, root[key]])),
    ...root.default,
  });
  const jobs = new Map<string, JobConfig>();
  for (const [name, written] of Object.entries(root)) {
    if (NOT_JOBS.includes(name) || name.startsWith('.')) continue;
    const own = withoutNulls(mapping.safeParse(written).data ?? {});
    const inherits = jobSchema.safeParse(own).data?.inherit?.default ?? true;
    const inherited = Object.entries(defaults).filter(([key]) =>
      Array.isArray(inherits) ? inherits.includes(key) : inherits,
    );
    const job = jobSchema.safeParse({ ...Object.fromEntries(inherited), ...own }).data;
    if (job) jobs.set(name, job);
  }
  const stages = root.stages.filter((stage) => stage !== '.pre' && stage !== '.post');
  return { stages, variables: root.variables ?? undefined, jobs };
}

/** GitLab reads YAML 1.1, in which many a bare word is a number, a date or a symbol. */
export function writeCiConfig({ stages, variables, jobs }: CiConfig): string {
  const values = { stages, variables, ...Object.fromEntries(jobs) };
  const document = new Document(values, { version: '1.1', aliasDuplicateObjects: false });
  // The job may be a linter that reads every file of the commit, and so this one.
  visit(document, {
    Pair(_, { key }) {
      if (isScalar(key)) key.commentBefore = ' prettier-ignore';
      return visit.SKIP;
    },
  });
  const text = document.toString({ defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', lineWidth: 0 });
  return `# yamllint disable-file\n${text}`;
}

/** The commands of a `script`, or of a keyword like it. */
export function commandsIn(script: unknown): string[] {
  return [script].flat(Number.POSITIVE_INFINITY).filter((command) => typeof command === 'string');
}

/** `key: null` takes back what `extends` gave. */
function withoutNulls(values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null && value !== undefined));
}
