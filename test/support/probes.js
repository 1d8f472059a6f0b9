// Plain JavaScript, since the soak uses it too.

export const CI_FILE = `
stages: [build, test, deploy]
compile: { stage: build, script: [make], artifacts: { paths: [out] } }
rspec: { script: [bundle exec rspec] }
ship: { stage: deploy, script: [./ship], environment: production }
`;

export const probesOn = ({ world }) => world.pipelines.filter(({ source }) => source === 'api');
export const probeBranches = ({ branches }) => [...(branches?.keys() ?? [])].filter((name) => name.includes('bisect'));

/** Whether the commit that a probe tests has this one in its history. */
export function contains({ project, sha }, ancestor) {
  const reaches = (commit) => commit !== undefined && (commit === ancestor || reaches(commit.parents[0]));
  return reaches(project.commits.get(sha));
}

/** Ends a probe as a runner would. `rspec` ends as it is told, and any other job passes. */
export function finish({ pipelines }, probe, rspec) {
  for (const job of probe.jobs.filter(({ status }) => status === 'running'))
    pipelines.update(job, job.name.startsWith('rspec') ? { ...rspec, name: job.name } : { status: 'success' });
}

/** Calls the runner with each pipeline that the API starts. */
export function onProbe({ pipelines }, runner) {
  const run = pipelines.run.bind(pipelines);
  pipelines.run = (...args) => {
    const pipeline = run(...args);
    if (pipeline.source === 'api') runner(pipeline);
    return pipeline;
  };
}
