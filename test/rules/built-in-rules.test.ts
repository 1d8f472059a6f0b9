import { describe, expect, it } from 'vitest';
import { checkExamples } from '../../src/features/rules-check/check-examples.js';
import { RuleSet } from '../../src/logs/scan/rule-set.js';
import { compileCategory } from '../../src/rules/compile-category.js';
import { readRuleFile } from '../../src/rules/read-rule-file.js';
import { builtInRuleFiles } from '../../src/rules/rule-files.js';

const ROOT_CAUSES =
  `infrastructure static_analysis flaky_test state_leak test_selection_gap pipeline_skipped_before_merge
  need_merge_train fork_repo_test_gap dependency_upgrade external_dependency_unavailable ci_config caching job_timeout
  code_change unknown`.split(/\s+/);

const definitions = builtInRuleFiles().flatMap((file) => readRuleFile(file, false));
const rules = new RuleSet(definitions.map(compileCategory));

describe('the built-in categories', () => {
  it('have distinct ids', () => {
    const ids = definitions.map(({ id }) => id);
    expect(ids.filter((id, position) => ids.indexOf(id) !== position)).toEqual([]);
  });

  it('can all be found by a literal, so that no pattern runs on every line', () => {
    expect(rules.searched.filter(({ literals }) => literals === null).map(({ source }) => source)).toEqual([]);
  });

  it.each(definitions)('$id is complete and agrees with its examples', (definition) => {
    expect(definition.advice).toBeTruthy();
    expect(ROOT_CAUSES).toContain(definition.rootCause);
    if (definition.patterns.length + definition.summaries.length > 0) {
      expect(definition.examples.match).not.toEqual([]);
      expect(definition.examples.noMatch).not.toEqual([]);
    }
    expect(checkExamples(definition, rules)).toEqual([]);
  });
});
