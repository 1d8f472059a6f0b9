import { Readable } from 'node:stream';
import { stringify } from 'yaml';
import { examplesOf } from '../../history/cluster-reports.js';
import { Analyzer } from '../../logs/analyzer.js';
import { shorten } from '../../model/text.js';
import type { Verdict } from '../../model/verdict.js';
import { type DraftCategory, draftRule } from '../../rules/draft-rule.js';
import { loadRules } from '../../rules/load-rules.js';
import type { Category } from '../../rules/rule.js';
import { counted, jsonLine, print, printable, warn } from '../output/terminal.js';
import { NO_HISTORY, withHistory } from './with-history.js';

const CANDIDATES = 500;
const EVER = { since: 0 };

interface Suggestion {
  cluster: string;
  title: string;
  jobs: number;
  category: string;
  example: string;
  draft: Record<string, DraftCategory>;
}

function isSpecific(
  categories: Category[],
  { category: id, confidence }: Pick<Verdict, 'category' | 'confidence'>,
): boolean {
  const category = categories.find((each) => each.id === id);
  if (category?.userSupplied) return true;
  const generic = category?.patterns.every(({ strength }) => strength === 'generic' || strength === 'wrapper') ?? true;
  return confidence === 'high' || (confidence === 'medium' && !generic);
}

export function suggestRules(options: { json?: boolean; limit: number; rules?: string[] }): Promise<void> {
  return withHistory(async ({ store, config }) => {
    const rules = { ...config.rules, paths: [...(options.rules ?? []), ...config.rules.paths] };
    const [categories, analyzer] = [await loadRules(rules), await Analyzer.create({ rules })];
    const candidates = await store.clusters.top(['log'], EVER, 'jobs', CANDIDATES);
    const suggestions: Suggestion[] = [];
    try {
      for (const { id, title } of candidates) {
        const [example] = await examplesOf(store, id, EVER, 1);
        const log = example?.failure.log;
        if (!example || !log?.evidence || isSpecific(categories, log)) continue;
        // A rule may have been added since the log was read.
        if (isSpecific(categories, await analyzer.classify(Readable.from([Buffer.from(log.evidence)])))) continue;
        const { jobs } = await store.clusters.lostJobs(id, EVER);
        const url = `${example.pipeline.projectUrl}/-/jobs/${example.failure.job.id}`;
        const suggestion = {
          cluster: id,
          title,
          jobs,
          category: log.category,
          example: url,
          draft: draftRule(log.evidence),
        };
        if (suggestions.push(suggestion) === options.limit) break;
      }
    } finally {
      await analyzer.close();
    }
    if (suggestions.length === 0)
      return warn(candidates.length === 0 ? NO_HISTORY : 'A specific category explains every large cluster.');
    print(options.json ? suggestions.map(jsonLine).join('\n') : asRuleFile(suggestions));
  });
}

/** The whole output is a rule file. */
function asRuleFile(suggestions: Suggestion[]): string {
  const taken = new Set<string>();
  const entries = suggestions.flatMap(({ title, jobs, category, example, draft }) =>
    Object.entries(draft).map(([name, rule]) => {
      const id = taken.has(name) ? `${name}_${taken.size + 1}` : name;
      taken.add(id);
      const comment = `# ${counted(jobs, 'job')}, now ${category}: ${printable(shorten(title, 100))}\n# ${example}\n`;
      return (comment + stringify({ [id]: rule }, { lineWidth: 0, singleQuote: true })).trimEnd().replace(/^/gm, '  ');
    }),
  );
  return `categories:\n${entries.join('\n\n')}`;
}
