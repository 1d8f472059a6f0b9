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
    ['a release without its verb', { unit: { script: ['goreleaser', script] } }, 'command'],
    ['a command that starts a pipeline', { unit: { script: 'glab ci run -b main' } }, 'command'],
    ['a command that publishes', { unit: { script, after_script: [['npm publish']] } }, 'command'],
    ['an unlisted prerequisite that pushes an image', needing({ script: 'docker push app' }), 'prerequisite'],
    ['an unlisted prerequisite that waits for a person', needing({ rules: [{ when: 'manual' }] }), 'prerequisite'],
    ['a job that the commit lacks', { lint: { script } }, 'no_such_job'],
  ])('is refused for %s', (_, merged, kind) => {
    expect(probe(merged).kind).toBe(kind);
  });

  it.each([
    './gradlew jib',
    'make docker-push',
    'make ship',
    'npx chromatic',
    './ci/deploy_review.sh',
    'npm run release',
    'docker --config .docker push app',
    'docker \\\n  push app',
    'buildctl build --output type=image,push=true',
    'helm -n shop upgrade app .',
    'terraform -chdir=infra apply',
    'vercel --prod',
    'rsync -a dist/ web:/srv',
    'curl -sf -X POST $HOOK',
    'sentry-cli sourcemaps upload dist',
    '$SEND app',
  ])('does not run `%s` in a prerequisite that is not listed', (command) => {
    const merged = { variables: { SEND: 'docker push' }, ...needing({ script: command }) };
    expect(probe(merged)).toMatchObject({ kind: 'prerequisite', job: 'prepare' });
    expect(jobsIn(probe(merged, { allowed: ['unit', 'prepare'] }))).toEqual(['prepare', 'unit']);
  });

  it("does not run Auto DevOps' build, which pushes an image for each branch", () => {
    const image = 'registry.example.com/auto-build-image:v4';
    expect(probe(needing({ image, script: '/build/build.sh' })).kind).toBe('prerequisite');
  });

  it.each([
    ['pnpm -r publish', 'pnpm publish'],
    ['git -C docs push', 'git push'],
    ['mvn -B -s ci.xml deploy', 'mvn deploy'],
    ['./gradlew build :lib:publish', 'gradlew :lib:publish'],
  ])('never runs `%s`', (command, detail) => {
    expect(probe({ unit: { script: command } })).toEqual({ kind: 'command', job: 'unit', detail });
  });

  it.each([
    'cargo build --release',
    'pipenv install --deploy',
    'dotnet publish -o out',
    './gradlew publishToMavenLocal',
    'mkdir -p ~/.ssh && eval $(ssh-agent -s)',
    'pushd web',
    'curl -fsSL -D headers https://example.com/releases/tool.tgz',
    'echo "ready to deploy"',
  ])('takes `%s` for harmless', (command) => {
    expect(jobsIn(probe(needing({ script: command })))).toEqual(['prepare', 'unit']);
  });

  it('does not run what rules kept out of the failing pipeline', () => {
    const sign = { stage: 'build', script, rules: [{ if: '$CI_COMMIT_TAG' }] };
    const ran = ['unit'];
    expect(jobsIn(probe({ sign, unit: { script, dependencies: ['sign'] } }, { ran }))).toEqual(['unit']);
    expect(probe({ sign, unit: { script, needs: ['sign'] } }, { ran })).toEqual({ kind: 'did_not_run', job: 'sign' });
  });

  it('has only the cells of a matrix that ran, and that are listed', () => {
    const unit = { script, parallel: { matrix: [{ SITE: ['staging', 'production'], OS: 'linux' }] } };
    const job = 'unit: [staging, linux]';
    const staging = { matrix: [{ SITE: 'staging', OS: 'linux' }] };
    const ruled = { unit: { ...unit, rules: [{ if: '$SITE == "staging"' }] } };
    expect(probe(ruled, { job, ran: [job] }).unit.parallel).toEqual(staging);
    expect(probe({ unit }, { job, allowed: [job] }).unit.parallel).toEqual(staging);
    expect(probe({ unit }, { job, ran: [job] }).unit.parallel).toEqual(unit.parallel);
  });

  it.each([
    { only: ['main', 'tags'] },
    { rules: [{ if: '$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_TAG' }] },
    { rules: [[{ if: '$CI_COMMIT_BRANCH != "main"', when: 'never' }], { when: 'on_success' }] },
  ])('leaves out an earlier job with %j, unless the failing job is kept to that branch too', (conditions) => {
    const pack = { stage: 'build', script, artifacts: { reports: { dotenv: 'image.env' } }, ...conditions };
    expect(jobsIn(probe({ pack, unit: { script } }))).toEqual(['unit']);
    expect(jobsIn(probe({ pack, unit: { script, ...conditions } }))).toEqual(['pack', 'unit']);
  });

  it('is hidden from linters that read every file', () => {
    const text = writeCiConfig(parseCiConfig('unit: { script: make }'));
    expect(text).toMatch(/^# yamllint disable-file\n# prettier-ignore\nstages:/);
    expect(text).toContain('# prettier-ignore\nunit:');
  });

  it('is refused for a job that is not listed, or whose name says that it deploys', () => {
    expect(probe({ unit: { script } }, { allowed: ['lint'] })).toEqual({ kind: 'not_listed', job: 'unit' });
    expect(probe({ pages: { script } }, { job: 'pages', allowed: ['pages'] })).toEqual({ kind: 'ships', job: 'pages' });
  });

  it.each(['', 'a: [', '- a list'])('cannot be made from %j', (text) => {
    expect(parseCiConfig(text)).toBeNull();
  });
});
