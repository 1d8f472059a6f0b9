import { expect, it } from 'vitest';
import { z } from 'zod';
import { DAY } from '../../src/model/time.js';
import { onEachDatabase } from '../support/databases.js';
import { discussionOf, incidentWithThread, RCA, runningStage } from '../support/stage.js';

async function closedIncident(database, settings = {}) {
  const stage = await runningStage(settings, database);
  const incident = await incidentWithThread(stage);
  const { store } = stage.running.app.context;
  const key = `${stage.tracker.id}:${incident.iid}`;
  await store.checkpoints.set(`announced:${key}`, { announced: 'green', announcements: 2 });
  const has = async (kind) => (await store.checkpoints.get(`${kind}:${key}`, z.unknown())) !== null;
  async function close() {
    stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}code_change`);
    stage.gitlab.tracker.close(incident, stage.oncall);
    await stage.settle();
    await stage.advance(DAY);
    await stage.sweep();
  }
  async function keptAfter(days) {
    await stage.advance(days * DAY);
    await stage.sweep();
    return { thread: await has('thread'), announced: await has('announced') };
  }
  return { stage, incident, store, close, keptAfter };
}

const BOTH = { thread: true, announced: true };
const NEITHER = { thread: false, announced: false };

onEachDatabase("the copies of a thread's state", (newDatabase) => {
  it('stay while the incident is open and for 30 days after, and their loss repeats nothing', async () => {
    const { stage, incident, close, keptAfter } = await closedIncident(await newDatabase());
    expect(await keptAfter(40)).toEqual(BOTH);
    await close();
    expect(await keptAfter(28)).toEqual(BOTH);
    expect(await keptAfter(2)).toEqual(NEITHER);

    incident.discussions.length = 0;
    stage.gitlab.tracker.label(incident, stage.oncall, 'triaged');
    await stage.settle();
    expect(stage.said(incident)).toEqual([]);
  });

  it('stay for as long as a deleted thread would be replaced', async () => {
    const { close, keptAfter } = await closedIncident(await newDatabase(), { incidents: { maxAgeDays: 60 } });
    await close();

    expect(await keptAfter(40)).toEqual(BOTH);
    expect(await keptAfter(20)).toEqual(NEITHER);
  });

  it('stay while a task waits for the incident', async () => {
    const { stage, incident, store, close, keptAfter } = await closedIncident(await newDatabase());
    await close();
    stage.gitlab.faults.push({ path: /\/issues\/1$/, status: 500 });
    await store.queue.enqueue({ kind: 'incident', projectId: stage.tracker.id, iid: incident.iid }, 'prompt');

    expect(await keptAfter(40)).toEqual(BOTH);
  });

  it('leave the bot knowing a thread that the first release posted', async () => {
    const { stage, incident, store, close, keptAfter } = await closedIncident(await newDatabase());
    await close();
    const post = { projectId: stage.tracker.id, iid: incident.iid, noteId: discussionOf(incident).notes[0].id };
    // That release recorded neither posts nor users.
    for (const name of [`posted:note:${post.noteId}`, 'bot-users']) await store.checkpoints.remove(name);
    await store.botMemory.forgetThreadsClosedBefore(stage.clock.now);
    expect(await store.botMemory.latestThreads(1)).toEqual([post]);

    await store.botMemory.addUsers([stage.bot.id]);
    expect(await keptAfter(40)).toEqual(NEITHER);
    expect(await store.botMemory.hasPost(post)).toBe(true);
  });
});
