import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { parseCiConfig, writeCiConfig } from '../../../src/features/bisect/decide/ci-config.js';
import { probeConfig } from '../../../src/features/bisect/decide/probe-config.js';

const script = ['make'];

function probe(merged, { job = 'unit', allowed = ['unit'], ran = undefined } = {}) {
  const config = parseCiConfig(typeof merged === 'string' ? merged : JSON.stringify(merged));
  const planned = probeConfig(config, { job, allowed, ran: ran ?? [...config.jobs.keys()] });
  return 'kind' in planned ? planned : parse(writeCiConfig(planned), { version: '1.1' });
}

const jobsIn = ({ stages: _, variables: __, ...jobs }) => Object.keys(jobs).sort();

describe("a probe's configuration", () => {
  it('has the job and what it needs, with no rules, no other job, and caches that are only read', () => {
    const merged = `---
stages: [".pre", build, test, deploy, ".post"]
workflow: { rules: [{ if: $CI_COMMIT_BRANCH == "main" }] }
variables: { PYTHON: 3.0, ANSWER: 'no' }
image: node:20
default: { cache: { key: deps, paths: [node_modules] }, retry: 2 }
".base": { script: &1 [npm test] }
compile: { stage: build, script: [make], only: [main], inherit: { default: false } }
lint: { script: [lint] }
unit: { extends: ".base", script: *1, needs: [compile], parallel: 3, allow_failure: true, environment: , rules: [{ when: always }] }
ship: { stage: deploy, script: [./ship], environment: production }
`;
    expect(probe(merged, { job: 'unit 2/3' })).toEqual({
      stages: ['build', 'test', 'deploy'],
      variables: { PYTHON: '3.0', ANSWER: 'no' },
      compile: { stage: 'build', script: ['make'], inherit: { default: false } },
      unit: {
        stage: 'test',
        image: 'node:20',
        script: ['npm test'],
        needs: [{ job: 'compile' }],
        parallel: 3,
        cache: [{ key: 'deps', paths: ['node_modules'], policy: 'pull' }],
      },
    });
  });

  it('takes from earlier stages the harmless jobs that ran, and that have artifacts or are listed', () => {
    const artifacts = { paths: ['out'] };
    const merged = {
      compile: { stage: 'build', script, artifacts },
      docker: { stage: 'build', script: ['docker push $IMAGE'] },
      chart: { stage: 'build', script: ['helm upgrade app'], artifacts },
      review: { stage: 'build', script, artifacts, environment: 'review' },
      nightly: { stage: 'build', script, artifacts },
      notify: { stage: 'build', script },
      unit: { script },
    };
    const ran = Object.keys(merged).filter((name) => name !== 'nightly');
    expect(jobsIn(probe(merged, { ran }))).toEqual(['compile', 'unit']);
    expect(jobsIn(probe(merged, { ran, allowed: ['unit', 'docker', 'review'] }))).toEqual([
      'compile',
      'docker',
      'unit',
    ]);
  });

  it('leaves out an optional need that did not run', () => {
    const merged = { seed: { script }, unit: { script, needs: [{ job: 'seed', optional: true }] } };
    expect(probe(merged, { ran: ['unit'] })).toMatchObject({ unit: { needs: [] } });
    expect(jobsIn(probe(merged))).toEqual(['seed', 'unit']);
  });

  it('has every shard, since tests move between them', () => {
    const merged = { 'unit 1/2': { script }, 'unit 2/2': { script }, 'unit-slow': { script } };
    expect(jobsIn(probe(merged, { job: 'unit 2/2' }))).toEqual(['unit 1/2', 'unit 2/2']);
    expect(jobsIn(probe({ unit: { script } }, { job: 'unit: [ruby, 3.3]' }))).toEqual(['unit']);
  });

  it.each(['environment', 'trigger', 'release', 'pages', 'resource_group', 'id_tokens', 'secrets', 'identity', 'new'])(
    'is refused for %s, in the job or far down its prerequisites, even if all are listed',
    (detail) => {
      const chain = { unit: { script, needs: ['a'] }, a: { script, dependencies: ['b'] }, b: { script, [detail]: {} } };
      expect(probe({ unit: { script, [detail]: 'x' } })).toEqual({ kind: 'keyword', job: 'unit', detail });
      expect(probe(chain, { allowed: ['unit', 'a', 'b'] })).toEqual({ kind: 'keyword', job: 'b', detail });
    },
  );

  const needing = (job) => ({ unit: { script, needs: ['prepare'] }, prepare: { script, ...job } });
  it.each([
    ['tokens that every job inherits', { default: { id_tokens: { A: {} } }, unit: { script } }, 'keyword'],
    ["another project's artifacts", { unit: { script, needs: [{ project: 'a/b', job: 'c' }] } }, 'other_pipeline'],
    ['a prerequisite in a stage that deploys', needing({ stage: 'deploy' }), 'ships'],
    ['a command that publishes', { unit: { script, after_script: [['npm publish']] } }, 'command'],
    ['an unlisted prerequisite that pushes an image', needing({ script: 'docker push app' }), 'prerequisite'],
    ['an unlisted prerequisite that waits for a person', needing({ rules: [{ when: 'manual' }] }), 'prerequisite'],
    ['a job that the commit lacks', { lint: { script } }, 'no_such_job'],
  ])('is refused for %s', (_, merged, kind) => {
    expect(probe(merged).kind).toBe(kind);
  });

  it('is refused for a job that is not listed, or whose name says that it deploys', () => {
    expect(probe({ unit: { script } }, { allowed: ['lint'] })).toEqual({ kind: 'not_listed', job: 'unit' });
    expect(probe({ pages: { script } }, { job: 'pages', allowed: ['pages'] })).toEqual({ kind: 'ships', job: 'pages' });
  });

  it.each(['', 'a: [', '- a list'])('cannot be made from %j', (text) => {
    expect(parseCiConfig(text)).toBeNull();
  });
});
