import type { Database } from '../../store/tables.js';
import type { KnownIssue } from '../types.js';

/** Association rules. Unlike the rest of the database, those that people wrote cannot be rebuilt from GitLab. */
export class KnownIssues {
  constructor(private readonly db: Database) {}

  all(): Promise<KnownIssue[]> {
    return this.db.selectFrom('known_issues').select(['id', 'rule', 'issue_url as issueUrl']).orderBy('id').execute();
  }

  async save({ id, rule, issueUrl }: KnownIssue): Promise<void> {
    await this.db
      .insertInto('known_issues')
      .values({ id, rule, issue_url: issueUrl })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ issue_url: issueUrl }))
      .execute();
  }

  async remove(id: string): Promise<boolean> {
    return (await this.db.deleteFrom('known_issues').where('id', '=', id).executeTakeFirst()).numDeletedRows > 0;
  }
}
