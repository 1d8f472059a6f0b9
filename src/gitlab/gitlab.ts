import type { Connection } from '../config/environment.js';
import { Accounts, type KnownBots } from './accounts.js';
import { Administration } from './administration.js';
import { Api } from './api.js';
import { Ci } from './ci.js';
import { Issues } from './issues.js';
import { Members } from './members.js';
import { MergeRequests } from './merge-requests.js';
import { Probes } from './probes.js';
import { Projects } from './projects.js';
import { Repository } from './repository.js';
import type { RequesterOptions } from './requester.js';
import { TestReports } from './test-reports/test-reports.js';
import { UsageEvents } from './usage-events.js';

export interface GitLab {
  url: string;
  redact: Api['redact'];
  accounts: Accounts;
  administration: Administration;
  ci: Ci;
  issues: Issues;
  members: Members;
  mergeRequests: MergeRequests;
  probes: Probes;
  projects: Projects;
  repository: Repository;
  testReports: TestReports;
  usageEvents: UsageEvents;
}

export function connectGitLab(connection: Connection, options: RequesterOptions & Partial<KnownBots> = {}): GitLab {
  const api = new Api(connection, options);
  const { formerBots = [], otherBots = [], memory } = options;
  const accounts = new Accounts(api, { formerBots, otherBots, memory });
  return {
    url: connection.url,
    redact: api.redact,
    accounts,
    administration: new Administration(api),
    ci: new Ci(api),
    issues: new Issues(api, accounts),
    members: new Members(api),
    mergeRequests: new MergeRequests(api, accounts.authorship),
    probes: new Probes(api),
    projects: new Projects(api),
    repository: new Repository(api),
    testReports: new TestReports(api),
    usageEvents: new UsageEvents(api),
  };
}
