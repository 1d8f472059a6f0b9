import type { Database } from '../../store/tables.js';
import type { KnownIssue } from '../types.js';

/** Association rules. Unlike the rest of the database, those that people wrote cannot be rebuilt from GitLab. */
export class KnownIssues {
  constructor(private readonly db: Database) {}

  async all(): Promise<KnownIssue[]> {
    const rows = await this.db
      .selectFrom('known_issues')
      .leftJoin('ties', 'ties.id', 'known_issues.id')
      .select(['known_issues.id', 'rule', 'issue_url as issueUrl', 'derived'])
      .orderBy('known_issues.id')
      .execute();
    return rows.map(({ derived, ...known }) =>
      derived && derived !== '[]' ? { ...known, derivedRules: JSON.parse(derived) } : known,
    );
  }

  async save({ id, rule, issueUrl }: KnownIssue): Promise<void> {
    await this.db
      .insertInto('known_issues')
      .values({ id, rule, issue_url: issueUrl })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ issue_url: issueUrl }))
      .execute();
  }

  async remove(id: string): Promise<boolean> {
    await this.db.deleteFrom('ties').where('id', '=', id).execute();
    return (await this.db.deleteFrom('known_issues').where('id', '=', id).executeTakeFirst()).numDeletedRows > 0;
  }
}
