import type { Connection } from '../config/environment.js';
import { Accounts, type KnownBots } from './accounts.js';
import { Administration } from './administration.js';
import { Api } from './api.js';
import { Ci } from './ci.js';
import { Issues } from './issues.js';
import { Projects } from './projects.js';
import type { RequesterOptions } from './requester.js';
import { UsageEvents } from './usage-events.js';

export interface GitLab {
  url: string;
  accounts: Accounts;
  administration: Administration;
  ci: Ci;
  issues: Issues;
  projects: Projects;
  usageEvents: UsageEvents;
}

export function connectGitLab(connection: Connection, options: RequesterOptions & Partial<KnownBots> = {}): GitLab {
  const api = new Api(connection, options);
  const accounts = new Accounts(api, { formerBots: options.formerBots ?? [], otherBots: options.otherBots ?? [] });
  return {
    url: connection.url,
    accounts,
    administration: new Administration(api),
    ci: new Ci(api),
    issues: new Issues(api, accounts),
    projects: new Projects(api),
    usageEvents: new UsageEvents(api),
  };
}
