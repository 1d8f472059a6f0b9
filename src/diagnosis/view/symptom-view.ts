import { type Markdown, url } from '../../markdown/escape.js';
import type { LabelScheme } from '../../model/root-cause.js';
import { shorten } from '../../model/text.js';
import { shardOf, withoutShard } from '../../model/variant.js';
import type { Symptom, SymptomJob } from '../analysis.js';
import { type HistoryView, historyView } from './history-view.js';

const NAMES_PER_ROW = 3;
const LINKS_PER_NAME = 4;
const NAME_LENGTH = 60;
const SHORT_LINE_LENGTH = 160;
const ONLY_THAT_IT_FAILED =
  /^An? .*\b(?:test|spec|example|scenario)s?\b[^,]* failed\.$| ended with an? (?:\w+ )?(?:exception|error)\.$|^A tool reported an error/;

export interface JobLinkView {
  id: number;
  /** Null where only categories and links may be posted. */
  name: string | null;
  /** The name without its shard. */
  baseName: string | null;
  /** Such as `3/12`. */
  shard: string | null;
  /** A further failed attempt of the job before it. */
  again: boolean;
  url: Markdown;
}

/** The shards and attempts of one job. */
export interface JobGroupView {
  name: string | null;
  sharded: boolean;
  links: JobLinkView[];
}

export interface RowView {
  category: string;
  jobs: JobGroupView[];
  /** Failed jobs that the row has no room to link. */
  moreJobs: number;
  /** How many distinct failures share the row: above 1 only at the end of a long table. */
  failures: number;
  retry: 'passed' | 'partly_passed' | 'failed' | null;
  history: HistoryView | null;
}

export interface FailureView {
  category: string;
  description: string;
  /** The description adds nothing, as when it only says that a test failed. */
  obvious: boolean;
  advice: string | null;
  job: JobLinkView;
  /** Other jobs that failed the same way, not counting its retries or its runs in later pipelines. */
  otherJobs: number;
  line: string | null;
  /** The line, cut to fit in a sentence. */
  shortLine: string | null;
  /** Empty where it would only repeat the line. */
  excerpt: string[];
  transient: boolean;
  /** It looks transient, and yet failed on a retry or in a later pipeline. */
  failedAgain: boolean;
  truncated: boolean;
  retry: RowView['retry'];
}

interface LinkedJob extends SymptomJob {
  projectUrl: string;
}

function linkedJobs(symptoms: Symptom[]): LinkedJob[] {
  return symptoms.flatMap(({ jobs, project }) => jobs.map((job) => ({ ...job, projectUrl: project.url })));
}

export function jobLinks(symptoms: Symptom[]): (JobLinkView & Pick<SymptomJob, 'log'>)[] {
  const seen = new Set<string>();
  const jobs = linkedJobs(symptoms).sort((a, b) => a.id - b.id);
  return jobs.map(({ id, name, log, pipelineId, projectUrl, url: own }) => {
    const identity = `${pipelineId} ${name ?? id}`;
    const again = seen.has(identity);
    seen.add(identity);
    const shard = shardOf(name ?? '');
    const shown = name && shortName(name);
    return {
      id,
      name: shown,
      baseName: shown && withoutShard(shown),
      shard,
      again,
      log,
      url: url(own ?? `${projectUrl}/-/jobs/${id}`),
    };
  });
}

function shortName(name: string): string {
  const base = withoutShard(name);
  return shorten(base, NAME_LENGTH) + name.slice(base.length);
}

export function rowView(symptoms: Symptom[], scheme: LabelScheme): RowView {
  const links = jobLinks(symptoms);
  const byName = new Map<string | null, JobLinkView[]>();
  for (const link of links) {
    byName.set(link.baseName, [...(byName.get(link.baseName) ?? []), link]);
  }
  const jobs = [...byName].slice(0, NAMES_PER_ROW).map(([name, members]) => ({
    name,
    sharded: new Set(members.map((member) => member.shard)).size > 1,
    links: members
      .toSorted((a, b) => Number.parseInt(a.shard ?? '0', 10) - Number.parseInt(b.shard ?? '0', 10))
      .slice(0, LINKS_PER_NAME),
  }));
  return {
    category: symptoms[0]?.category ?? '',
    jobs,
    moreJobs: links.length - jobs.flatMap((group) => group.links).length,
    failures: symptoms.length,
    retry: retryOutcome(linkedJobs(symptoms)),
    history: symptoms.length === 1 && symptoms[0]?.history ? historyView(symptoms[0].history, scheme) : null,
  };
}

function retryOutcome(jobs: SymptomJob[]): RowView['retry'] {
  if (jobs.every((job) => job.retry === 'passed')) return 'passed';
  if (jobs.some((job) => job.retry === 'passed')) return 'partly_passed';
  return jobs.some((job) => job.retry === 'failed') ? 'failed' : null;
}

export function failureView(symptom: Symptom): FailureView | null {
  const links = jobLinks([symptom]);
  // The first is the one that is quoted.
  const job = links.find(({ id }) => id === symptom.jobs[0]?.id);
  if (!job) return null;
  const quote = symptom.detail?.quote;
  const line = (quote?.headline ?? quote?.line)?.trim() || null;
  const excerpt = quote?.excerpt ?? [];
  return {
    category: symptom.category,
    description: asSentence(symptom.detail?.description ?? ''),
    obvious: line !== null && ONLY_THAT_IT_FAILED.test(symptom.detail?.description ?? ''),
    advice: symptom.detail?.advice ?? null,
    job,
    otherJobs: new Set(links.filter(({ again }) => !again).map(({ name, id }) => name ?? id)).size - 1,
    line,
    shortLine: line && shorten(line, SHORT_LINE_LENGTH),
    excerpt: excerpt.length > 1 ? excerpt : [],
    transient: symptom.transient,
    failedAgain: symptom.failedAgain ?? false,
    truncated: symptom.detail?.truncated ?? false,
    retry: retryOutcome(symptom.jobs),
  };
}

function asSentence(text: string): string {
  return text.trim().replace(/(?<=[^.!?])$/, '.');
}
