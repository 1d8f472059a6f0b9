import { createHmac, randomUUID } from 'node:crypto';
import { signingKeyOf } from '../config/environment.js';
import { SECOND } from '../model/time.js';
import { pipelineStatus, projectPayload, userPayload } from './payloads.js';
import type { SimHook, SimIssue, SimJob, SimNote, SimPipeline, SimProject, SimUser } from './records.js';
import type { World } from './world.js';

/** Calls a project's hooks in the background, and like GitLab never tries twice. */
export class Webhooks {
  /** A test replaces this to lose, delay or double events. */
  dispatch = (deliver: () => Promise<void>): Promise<void>[] => [deliver()];
  readonly #underWay = new Set<Promise<void>>();

  constructor(private readonly world: World) {}

  get busy(): boolean {
    return this.#underWay.size > 0;
  }

  async delivered(): Promise<void> {
    while (this.busy) await Promise.all(this.#underWay);
  }

  issueEvent(issue: SimIssue, user: SimUser, action: string): void {
    const payload = {
      object_kind: 'issue',
      user: userPayload(user),
      object_attributes: { ...issueAttributes(issue), action },
    };
    if (issue.confidential) this.#send(issue.project, 'confidential_issues_events', 'Confidential Issue Hook', payload);
    else this.#send(issue.project, 'issues_events', 'Issue Hook', payload);
  }

  noteEvent(issue: SimIssue, note: SimNote, action: string): void {
    const payload = {
      object_kind: 'note',
      user: userPayload(note.author),
      object_attributes: { id: note.id, note: note.body, noteable_type: 'Issue', internal: note.internal, action },
      issue: issueAttributes(issue),
    };
    if (issue.confidential || note.internal)
      this.#send(issue.project, 'confidential_note_events', 'Confidential Note Hook', payload);
    else this.#send(issue.project, 'note_events', 'Note Hook', payload);
  }

  pipelineEvent(pipeline: SimPipeline): void {
    const { id, ref, sha, source, url } = pipeline;
    const object_attributes = { id, ref, sha, source, url, status: pipelineStatus(pipeline) };
    this.#send(pipeline.project, 'pipeline_events', 'Pipeline Hook', { object_kind: 'pipeline', object_attributes });
  }

  jobEvent({ id, status, pipeline }: SimJob): void {
    const payload = {
      object_kind: 'build',
      build_id: id,
      build_status: status,
      pipeline_id: pipeline.id,
      project_id: pipeline.project.id,
      ref: pipeline.ref,
    };
    this.#send(pipeline.project, 'job_events', 'Job Hook', payload);
  }

  #send(project: SimProject, subscription: string, event: string, payload: object): void {
    for (const hook of project.hooks.filter(({ settings }) => settings[subscription] === true)) {
      const body = JSON.stringify({ ...payload, project: projectPayload(project) });
      const id = randomUUID();
      for (const sent of this.dispatch(() => this.#deliver(hook, event, id, body))) {
        const delivery = sent.finally(() => this.#underWay.delete(delivery));
        this.#underWay.add(delivery);
      }
    }
  }

  async #deliver({ settings, deliveries }: SimHook, event: string, id: string, body: string): Promise<void> {
    const sentAt = Math.floor(this.world.now() / SECOND);
    const key = signingKeyOf(String(settings.signing_token ?? ''));
    const headers: Record<string, string> = {
      'content-type': 'application/json',
      'x-gitlab-event': event,
      'idempotency-key': id,
      'webhook-id': id,
      'webhook-timestamp': String(sentAt),
    };
    if (settings.token) headers['x-gitlab-token'] = String(settings.token);
    if (key)
      headers['webhook-signature'] =
        `v1,${createHmac('sha256', key).update(`${id}.${sentAt}.${body}`).digest('base64')}`;
    try {
      const url = new URL(String(settings.url));
      if (url.hostname !== '127.0.0.1') throw new Error('The simulator calls loopback only.');
      const response = await fetch(url, { method: 'POST', headers, body, signal: AbortSignal.timeout(10 * SECOND) });
      await response.arrayBuffer();
      deliveries.push(String(response.status));
    } catch {
      deliveries.push('internal error');
    }
  }
}

function issueAttributes({ iid, title, description, type, closed }: SimIssue): object {
  return {
    iid,
    title,
    description,
    type: type.charAt(0).toUpperCase() + type.slice(1),
    state: closed ? 'closed' : 'opened',
  };
}
