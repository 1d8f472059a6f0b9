/** A broken branch, written with nothing but what the first release's simulator has, so that its ids are the same in both. */
export function breakBeforeUpgrade(stage, { specJob, SUBJECTS, sourceOf }) {
  const { repositories, pipelines } = stage.gitlab;
  repositories.push(stage.project, 'Start', ['README.md']);
  pipelines.run(stage.project, [specJob()]);
  const request = repositories.open(stage.project, {
    title: 'Rework user',
    author: stage.oncall,
    files: [sourceOf(SUBJECTS[0])],
  });
  repositories.merge(request);
  stage.clock.now += 60_000;
  pipelines.run(stage.project, [specJob({ failing: SUBJECTS[0] })]);
  return request;
}

export const SETTINGS = { triagers: ['oncall'], openIncidents: { enabled: true }, summary: { enabled: false } };
