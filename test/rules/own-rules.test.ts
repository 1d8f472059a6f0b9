import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { loadClassifier, type RuleSettings } from '../../src/index.js';
import { folderWith } from '../support/files.js';
import { DISK_FULL, failedLog, NO_SPACE } from '../support/job-logs.js';

const GITLAB_FILES = packageFile('test/fixtures/gitlab-patterns');
const QUOTA = `categories:
  quota_reached:
    description: The build volume is full.
    family: resources
    rootCause: infrastructure
    patterns: ["error writing 'out/"]
`;

async function classifierWith(rules: RuleSettings) {
  const classifier = await loadClassifier(rules);
  onTestFinished(() => classifier.close());
  return classifier;
}

function ruleFile(text: string | Uint8Array, name = 'rules.yml'): RuleSettings {
  return { paths: [path.join(folderWith({ [name]: text }), name)] };
}

describe("a team's own rules", () => {
  it('outrank even a decisive built-in category', async () => {
    const verdict = await (await classifierWith(ruleFile(QUOTA))).classify(DISK_FULL);
    expect([verdict.category, verdict.runnersUp[0]?.category]).toEqual(['quota_reached', 'disk_full']);
  });

  it('replace a built-in category of the same id', async () => {
    const classifier = await classifierWith(ruleFile(QUOTA.replace('quota_reached', 'disk_full')));
    expect((await classifier.classify(DISK_FULL)).description).toBe('The build volume is full.');
    expect((await classifier.classify(failedLog('No space left on device'))).category).not.toBe('disk_full');
  });

  it('change single fields of a category and keep its patterns', async () => {
    const classifier = await classifierWith({ override: { disk_full: { advice: 'Ask #infra.', transient: false } } });
    const verdict = await classifier.classify(DISK_FULL);
    expect(verdict).toMatchObject({
      category: 'disk_full',
      family: 'resources',
      advice: 'Ask #infra.',
      transient: false,
    });
  });

  it('disable a category from a rule file', async () => {
    const verdict = await (await classifierWith(ruleFile('disable: [disk_full]'))).classify(DISK_FULL);
    expect(verdict.category).not.toBe('disk_full');
  });

  it('load as Windows saves them', async () => {
    const bytes = Buffer.from(`\ufeff${QUOTA.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect((await (await classifierWith(ruleFile(bytes))).classify(DISK_FULL)).category).toBe('quota_reached');
  });

  it.each([
    [QUOTA.replace('resources', 'disk'), /rules\.yml:4: categories\.quota_reached\.family: expected one of "test"/],
    [QUOTA.replace('patterns', 'pattern'), /rules\.yml:6: categories\.quota_reached\.pattern: unknown key/],
    [QUOTA.replace('out/', '(out'), /rules\.yml:6: .*patterns\.0: .*Unterminated group/],
    [QUOTA.replace('["e', '[{ match: x, unles: y }, "e'), /rules\.yml:6: .*patterns\.0\.unles: unknown key/],
    [QUOTA.replace('out/', '\\d'), /rules\.yml:6: not valid YAML: .* single quotes/],
    [QUOTA.replace('description: ', 'description:\u00a0'), /rules\.yml:3: .* no-break space/],
    ['disable: [disk_ful]', /rules\.yml: disable: there is no category disk_ful/],
    ['# nothing yet', /rules\.yml: the file is empty/],
  ])('are refused with the place of the mistake (%#)', async (text, message) => {
    await expect(loadClassifier(ruleFile(text))).rejects.toThrow(message);
  });

  it('are refused when the path or an id is mistyped', async () => {
    await expect(loadClassifier({ paths: ['no-such.yml'] })).rejects.toThrow(/no-such\.yml: .* no such file/);
    await expect(loadClassifier({ override: { nope: {} } })).rejects.toThrow(
      'rules.override: there is no category nope',
    );
  });
});

describe("GitLab's pattern files", () => {
  it('give the description, causes and solutions, and claim no family or root cause', async () => {
    const classifier = await classifierWith({ paths: [GITLAB_FILES] });
    expect(await classifier.classify(failedLog(`Widget cache 0AF3 is stale, rebuild it\n${NO_SPACE}`))).toMatchObject({
      category: 'widget_cache_stale',
      description: 'The widget cache is older than the schema.',
      advice: 'Possible causes: The schema changed; The nightly job did not run. Try: Run `bin/widgets rebuild`.',
      family: 'unknown',
      rootCause: 'unknown',
      transient: false,
      evidence: { line: 3, text: 'Widget cache 0AF3 is stale, rebuild it' },
    });
  });

  it.each([
    ['single line before pair', 'gadget runner crashed\nAuditing sprockets\n3 faults found', 'e2e:gadget-suite'],
    ['pair before catch-all', 'Auditing sprockets\n3 faults found\nacme: aborted', 'sprocket_audit'],
    ['a pair in any order, across commands', '3 faults found\n$ audit\nAuditing sprockets', 'sprocket_audit'],
    ['half a pair is no match', '3 faults found\nacme: aborted', 'acme_tool'],
    ['a name that recurs', 'Starting gadgets\ngadgets gave up', 'e2e:gadget-suite'],
    [
      'the order of the file',
      'Auditing sprockets\n3 faults found\nStarting gadgets\ngadgets gave up',
      'sprocket_audit',
    ],
    ['a comma is literal outside a pair', 'widget cache 0af3 is stale\n rebuild it\nacme: aborted', 'acme_tool'],
    ['catch-all before built-in', `acme: aborted\n${NO_SPACE}`, 'acme_tool'],
  ])('decide as GitLab does: %s', async (_, output, category) => {
    const classifier = await classifierWith({ paths: [GITLAB_FILES] });
    expect((await classifier.classify(failedLog(output))).category).toBe(category);
  });

  it('take a family and a root cause from an override', async () => {
    const override = { acme_tool: { family: 'build', rootCause: 'ci_config' } } as const;
    const verdict = await (await classifierWith({ paths: [GITLAB_FILES], override })).classify('acme: aborted');
    expect(verdict).toMatchObject({ category: 'acme_tool', family: 'build', rootCause: 'ci_config' });
  });

  it('load in the earlier flat format, in the order of its patterns', async () => {
    const rows = [
      ['alpha broke', 'first'],
      ['beta broke', 'second'],
      ['gamma broke', 'first'],
    ].map(([pattern, name]) => `- pattern: "${pattern}"\n  failure_category: "${name}"\n`);
    const classifier = await classifierWith(ruleFile(rows.join('')));
    expect((await classifier.classify('gamma broke')).category).toBe('first');
    expect((await classifier.classify('beta broke\ngamma broke')).category).toBe('second');
  });

  it('are refused, by line and name, for Ruby syntax with no equivalent', async () => {
    const text = 'failure_categories:\n  slow:\n    patterns:\n      - fine\n      - "(?>a+)b"\n';
    await expect(loadClassifier(ruleFile(text))).rejects.toThrow(/rules\.yml:5: .*the atomic group `\(\?>`/);
  });
});
