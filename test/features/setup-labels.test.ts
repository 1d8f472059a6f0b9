import { describe, expect, it } from 'vitest';
import { withSettings } from '../../src/config/extend-file.js';
import { valueAt } from '../../src/config/ignored.js';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { parseConfig } from '../../src/config/load-config.js';
import { configSchema } from '../../src/config/schema.js';
import { decideLabels } from '../../src/features/setup/decide.js';
import { labelReader } from '../../src/incidents/labels/read-label.js';
import { surveyLabels } from '../../src/incidents/labels/survey.js';
import { causeById, causeOfLabel } from '../../src/model/root-cause.js';

/** What `setup` makes of labels that are on incidents, and of others that only exist. */
function setUp(used, { unused = [], written = {} } = {}) {
  const uses = new Map([...unused.map((label) => [label, 0]), ...used.map((label) => [label, 1])]);
  const config = configSchema.parse({ labels: written });
  const before = buildLabelScheme(config.labels);
  const survey = surveyLabels(uses, before, config);
  const isWritten = (...keys) => valueAt(written, keys) !== undefined;
  const { additions, mapped } = decideLabels({ uses, survey, scheme: before, settings: config.labels, isWritten });
  const labels = { ...written, ...additions, causes: { ...written.causes, ...additions?.causes } };
  const scheme = buildLabelScheme(configSchema.parse({ labels }).labels);
  return {
    mapped: Object.fromEntries(mapped.map(({ label, cause }) => [label, cause])),
    doubtful: survey.doubtful.map(({ label }) => label),
    offers: (id) => causeById(scheme, id).label,
    countsAs: (label) => causeOfLabel(scheme, label)?.id ?? null,
    scheme,
  };
}

describe("a team's label", () => {
  it.each([
    ['master-broken:flaky-test', 'flaky_test'],
    ['master_broken::rca::flaky-test', 'flaky_test'],
    ['RCA::Flaky Tests', 'flaky_test'],
    ['RootCause::FlakyTest', 'flaky_test'],
    ['Root cause: Infra issues', 'infrastructure'],
    ['rca/dependency_updates', 'dependency_upgrade'],
    ['rca-time-out', 'job_timeout'],
    ['[RCA] CI configuration', 'ci_config'],
    ['broken main - caches', 'caching'],
    ['ci-failure::third-party', 'external_dependency_unavailable'],
    ['cause::runner failure', 'infrastructure'],
    ['RootCause::InfraIssue', 'infrastructure'],
    ['type::flake', 'flaky_test'],
    ['🎲 flaky', 'flaky_test'],
  ])('%s is mapped to %s', (label, cause) => {
    const { mapped, offers, countsAs } = setUp([label]);
    expect({ mapped, offered: offers(cause), counted: countsAs(label) }).toEqual({
      mapped: { [label]: cause },
      offered: label,
      counted: cause,
    });
  });

  it.each([
    'rca::gitaly',
    'rca::dependency',
    'rca::flaky/infra',
    'rca::not-flaky',
    'rca::cachign',
    'maybe flaky',
    'infrastructure',
    'rca::flaky, test',
  ])('%s is doubtful', (label) => {
    const { mapped, doubtful } = setUp([label]);
    expect({ mapped, doubtful }).toEqual({ mapped: {}, doubtful: [label] });
  });

  it.each([
    'severity::1',
    'severity::unknown',
    'team::payments',
    'team::infrastructure',
    'Service::Cache',
    'incident',
    'bug',
    'type::bug',
    'master:broken',
    'broken-build',
    'needs-rca',
    'rca::pending',
    'rca::mitigated',
    'rca::escalated',
    'devops::infrastructure',
    'rca::team::payments',
  ])('%s is no root cause, even beside some', (label) => {
    const { doubtful, countsAs } = setUp([label, 'rca::flaky', 'type::flaky']);
    expect({ doubtful, counted: countsAs(label) }).toEqual({ doubtful: [], counted: null });
  });

  it('that could name a component is mapped among causes that are written the same way', () => {
    expect(setUp(['flaky-test', 'infrastructure', 'timeout'], { unused: ['cache'] }).mapped).toEqual({
      'flaky-test': 'flaky_test',
      infrastructure: 'infrastructure',
      timeout: 'job_timeout',
    });
  });

  it('that could name a team is not mapped for one cause and a `regression` beside it', () => {
    const { mapped, doubtful } = setUp(['flaky-test', 'infrastructure', 'regression', 'frontend']);
    expect({ mapped, doubtful }).toEqual({ mapped: { 'flaky-test': 'flaky_test' }, doubtful: ['infrastructure'] });
  });

  it('in another language is doubtful beside a cause with the same prefix', () => {
    expect(setUp(['Ursache::Flaky Test', 'Ursache::Codefehler']).doubtful).toEqual(['Ursache::Codefehler']);
  });

  it('that denies a cause is not said to resemble it', () => {
    const { causes } = buildLabelScheme(configSchema.parse({}).labels);
    expect(labelReader(causes)('rca::not-flaky')).toMatchObject({ match: null, resembles: null });
  });

  it('for one kind of a cause counts, and is not offered for every kind', () => {
    const { offers, countsAs } = setUp(['rca::infrastructure::disk-full']);
    expect({ offered: offers('infrastructure'), counted: countsAs('rca::infrastructure::disk-full') }).toEqual({
      offered: 'rca::infrastructure',
      counted: 'infrastructure',
    });
  });

  it('is mapped to a cause for which a person wrote only aliases', () => {
    const written = { causes: { infrastructure: { aliases: ['k8s'] } } };
    const { mapped, offers } = setUp(['rca::infra', 'rca::runner'], { written });
    expect({ mapped, offered: offers('infrastructure') }).toEqual({
      mapped: { 'rca::infra': 'infrastructure' },
      offered: 'rca::infra',
    });
  });

  it('is left alone if it is on no incident, and has no sibling that is', () => {
    expect(setUp([], { unused: ['flaky-test', 'reason::unknown'] }).mapped).toEqual({});
  });
});

describe("GitLab's own labels", () => {
  it('are mapped as the preset maps them, and its own causes count without being mapped', () => {
    const preset = buildLabelScheme(configSchema.parse({ labels: { preset: 'gitlab' } }).labels);
    const { offers, countsAs, doubtful } = setUp(preset.causes.flatMap(({ label, aliases }) => [...aliases, label]));

    expect(doubtful.map(countsAs)).toEqual(['gitaly', 'multi-version-db-upgrade', 'missing-test-coverage']);
    const shared = preset.causes.filter(({ label }) => !doubtful.includes(label));
    expect(shared.map(({ id }) => offers(id))).toEqual(shared.map(({ label }) => label));
    expect(countsAs('master-broken::infrastructure::runner-disk-full')).toBe('infrastructure');
  });
});

describe('a missing label', () => {
  it.each([
    [['master-broken:infra'], 'master-broken:state-leak', 'master-broken:unknown-because:lack-of-data'],
    [['RCA::Flaky Test'], 'RCA::State Leak', 'RCA::Unknown Because::Lack Of Data'],
    [['Cause: Flaky test'], 'Cause: State leak', 'Cause: Unknown because: Lack of data'],
    [['rca/flaky_test'], 'rca/state_leak', 'rca/unknown_because/lack_of_data'],
    [['RootCause::FlakyTest'], 'RootCause::StateLeak', 'RootCause::UnknownBecause::LackOfData'],
    [['RCA_FLAKY'], 'RCA_STATE_LEAK', 'RCA_UNKNOWN_BECAUSE_LACK_OF_DATA'],
    [['[rca] flaky'], '[rca] state leak', '[rca] unknown because lack of data'],
    [['flaky test', 'ci config'], 'state leak', 'unknown because lack of data'],
    [['type::flaky'], 'master_broken::rca::state_leak', 'master_broken::unknown_because::lack_of_data'],
  ])('beside %j is %s', (used, cause, obstacle) => {
    const { offers, scheme } = setUp(used);
    expect({ cause: offers('state_leak'), obstacle: scheme.obstacles[0].label }).toEqual({ cause, obstacle });
  });

  it('takes the style of labels that were mapped by hand', () => {
    const written = { causes: { flaky_test: 'rca:flaky-test' } };
    expect(setUp(['rca:flaky-test'], { written }).offers('state_leak')).toBe('rca:state-leak');
  });

  it('keeps a prefix that a person chose', () => {
    expect(setUp(['rca:flaky'], { written: { prefix: 'why::' } }).offers('state_leak')).toBe('why::state_leak');
  });
});

describe('labels that an earlier setup created', () => {
  it("give way to the team's, still count, and are not created again in another style", () => {
    const unused = ['master_broken::rca::flaky_test', 'master_broken::rca::caching'];
    const { offers, countsAs } = setUp(['rca:flaky'], { unused });

    expect({ flaky: offers('flaky_test'), caching: offers('caching'), old: countsAs(unused[0]) }).toEqual({
      flaky: 'rca:flaky',
      caching: unused[1],
      old: 'flaky_test',
    });
  });
});

describe('adding settings to a file', () => {
  const labels = { prefix: 'rca:', causes: { flaky_test: { label: 'rca:flaky', aliases: ['flaky'] } } };

  it.each([
    ['no last line end', '# Ours\nquiet: true'],
    ['Windows line ends', '\ufeffquiet: true\r\n'],
    ['the section', 'labels:\n  causes:\n    flaky_test: { transient: false } # Ours\nquiet: true\n'],
    ['braces', '{"quiet": true}'],
  ])('with %s keeps what it has', (_, text) => {
    const added = withSettings(text, 'rca-bot.yml', { labels });

    expect(added.startsWith(text.replace(/\}$/, ''))).toBe(true);
    expect(parseConfig(added, 'rca-bot.yml')).toMatchObject({ quiet: true, labels });
  });
});
