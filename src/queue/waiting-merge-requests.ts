import type { Branch } from '../breaks/timeline/branch-pipeline.js';
import type { MergeRequestRef } from '../model/change.js';
import type { Instant } from '../model/time.js';
import type { Database } from '../store/tables.js';

/** A merge request whose pipeline fails, and the state of its target's breaks that its note was written for. */
export interface WaitingMergeRequest extends MergeRequestRef {
  signatures: string[];
  state: string;
}

/** Which merge requests to look at again when their target branch changes. */
export class WaitingMergeRequests {
  constructor(private readonly db: Database) {}

  async save(ref: string, { projectId, iid, signatures, state }: WaitingMergeRequest, now: Instant): Promise<void> {
    const facts = { branch: ref, seen_at: now, signatures: JSON.stringify(signatures), state };
    await this.db
      .insertInto('waiting_merge_requests')
      .values({ project_id: projectId, iid, ...facts })
      .onConflict((conflict) => conflict.columns(['project_id', 'iid']).doUpdateSet(facts))
      .execute();
  }

  async remove({ projectId, iid }: MergeRequestRef): Promise<void> {
    await this.db
      .deleteFrom('waiting_merge_requests')
      .where('project_id', '=', projectId)
      .where('iid', '=', iid)
      .execute();
  }

  async on({ projectId, ref }: Branch): Promise<WaitingMergeRequest[]> {
    const rows = await this.db
      .selectFrom('waiting_merge_requests')
      .selectAll()
      .where('project_id', '=', projectId)
      .where('branch', '=', ref)
      .execute();
    return rows.map(({ iid, signatures, state }) => ({ projectId, iid, signatures: JSON.parse(signatures), state }));
  }

  async forgetBefore(instant: Instant): Promise<void> {
    await this.db.deleteFrom('waiting_merge_requests').where('seen_at', '<', instant).execute();
  }
}
