import { describe, expect, it } from 'vitest';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import { busyBranch, INVOICE, LINT, ORDER, specs, USER } from '../support/busy-branch.js';
import { explained } from '../support/every-view.js';
import { NO_HISTORY, runningStage, startBot } from '../support/stage.js';

const NOTES = { ...NO_HISTORY, mergeRequestNotes: { enabled: true } };
const NO_HOOKS = { GITLAB_WEBHOOK_SECRET: '' };
const withoutLinks = (text) => text.replace(/\(http[^)]+\)/g, '');
const open = (stage, file) =>
  stage.gitlab.repositories.open(stage.project, { title: 'A change', author: stage.oncall, files: [file] });

async function noteOn(stage, request, pipeline) {
  await startBot(stage, NOTES, NO_HOOKS);
  await stage.running.app.context.store.queue.enqueue(
    { kind: 'merge-request', projectId: pipeline.project.id, iid: request.iid },
    'background',
  );
  await stage.settle();
  return withoutLinks(withoutMarker(request.notes?.[0]?.body ?? ''));
}

describe('a job that the target has skipped', () => {
  async function firstToRun({ merges, merged, own, mode = 'merge' }) {
    const stage = await runningStage(NO_HISTORY, NO_HOOKS);
    const branch = busyBranch(stage);
    for (let count = 1; count <= merges; count++) {
      branch.land(count === 2 ? merged : INVOICE);
      branch.run([LINT]);
    }
    const request = open(stage, own);
    const pipeline = stage.gitlab.repositories.test(request, [specs(USER)], mode);
    return { stage, request, pipeline, explanation: await explained(stage, request.url) };
  }

  it('says that it last ran 40 merges ago, and names the merged change that is tied to the failure', async () => {
    const { stage, request, pipeline, explanation } = await firstToRun({
      merges: 40,
      merged: USER,
      own: sourceOf(ORDER),
    });
    expect(explanation.breaks).toMatchObject([{ origin: 'untested_target', lastRun: { merges: 40 } }]);
    expect(withoutLinks(explanation.text)).toMatch(
      /\[last ran\] on `main` 40 merges ago.*\[`acme\/app!2`\].* changed `app\/models\/user.rb`/s,
    );
    expect(await noteOn(stage, request, pipeline)).toMatch(
      /may not be yours.*40 merges ago\. Since then, \[`acme\/app!2`\] changed/s,
    );
  });

  it('names nobody where nothing is tied', async () => {
    const { explanation } = await firstToRun({ merges: 6, merged: INVOICE, own: sourceOf(ORDER), mode: 'head' });
    expect(explanation.breaks).toMatchObject([{ origin: 'untested_target', lastRun: { merges: 6 }, suspects: [] }]);
  });

  it("stays the merge request's own where its diff is tied as much", async () => {
    const { stage, request, pipeline, explanation } = await firstToRun({
      merges: 6,
      merged: USER,
      own: sourceOf(USER),
    });
    expect(explanation.breaks).toMatchObject([{ origin: 'own', suspects: [] }]);
    expect(await noteOn(stage, request, pipeline)).toBe('');
  });

  it('is not worth a word after two merges that have nothing to do with it', async () => {
    const { explanation } = await firstToRun({ merges: 2, merged: INVOICE, own: sourceOf(ORDER) });
    expect(explanation.breaks).toMatchObject([{ origin: 'own', lastRun: undefined }]);
  });
});

describe('a merge train', () => {
  /** Each car is tested on top of the one before it. Returns the last. */
  async function train(...cars) {
    const stage = await runningStage(NO_HISTORY, NO_HOOKS);
    busyBranch(stage);
    const { project, gitlab } = stage;
    const { head } = project;
    const requests = cars.map(([subject]) => open(stage, sourceOf(subject)));
    const pipelines = requests.map((request, index) => {
      stage.clock.now += MINUTE;
      const pipeline = gitlab.repositories.test(request, [cars[index][1]], 'train');
      project.head = project.commits.get(pipeline.sha);
      return pipeline;
    });
    project.head = head;
    const [request, pipeline] = [requests.at(-1), pipelines.at(-1)];
    return { stage, request, pipeline, breaks: (await explained(stage, request.url)).breaks };
  }

  it('names the first car ahead that fails in the same way', async () => {
    const red = specs(USER);
    const { stage, request, pipeline, breaks } = await train(
      [ORDER, specs()],
      [INVOICE, red],
      [ORDER, red],
      [ORDER, red],
    );
    expect(breaks).toMatchObject([{ origin: 'merge_train', suspects: [{ iid: 2 }] }]);
    expect(await noteOn(stage, request, pipeline)).toContain(
      'comes from [`acme/app!2`], which was ahead in the merge train',
    );
  });

  it('names a car that did not run the job, if its diff is tied', async () => {
    const { breaks } = await train([USER, LINT], [INVOICE, LINT], [ORDER, specs(USER)]);
    expect(breaks).toMatchObject([{ origin: 'merge_train', suspects: [{ iid: 1 }] }]);
  });

  it.each([
    ['passed', specs()],
    ['failed in another way', specs(INVOICE)],
  ])('blames no car ahead that %s', async (_, job) => {
    const { breaks } = await train([USER, job], [ORDER, specs(USER)]);
    expect(breaks).toMatchObject([{ origin: 'own', suspects: [] }]);
  });
});
