import { expect, it } from 'vitest';
import { connectGitLab } from '../../src/gitlab/gitlab.js';
import { ciProject, TOKEN } from '../support/ci-project.js';

async function team(routes = {}) {
  const { gitlab, project, user: bot } = await ciProject(routes);
  const people = Object.entries({ stranger: 0, reporter: 20, developer: 30, releaser: 30, maintainer: 40 }).map(
    ([name, role]) => {
      const user = gitlab.addUser(name);
      project.roles.set(user.id, role);
      return user;
    },
  );
  const releaser = people[3];
  gitlab.world.protections.push(
    { project, kind: 'branch', name: 'main', allowed: [40] },
    { project, kind: 'branch', name: 'release/*', allowed: [releaser] },
    { project, kind: 'branch', name: 'frozen', allowed: [0] },
    { project, kind: 'environment', name: 'production', allowed: [releaser] },
  );
  const { administration } = connectGitLab({ url: gitlab.url, token: TOKEN });
  async function whoMay(target) {
    const answers = await Promise.all(people.map(({ id }) => administration.mayRunJobs(project.id, id, target)));
    return people
      .filter((_, index) => answers[index])
      .map(({ username }) => username)
      .join(' ');
  }
  return { gitlab, project, bot, whoMay };
}

it.each([
  [{ branch: 'topic' }, 'developer releaser maintainer'],
  [{ branch: 'main' }, 'maintainer'],
  [{ branch: 'release/2/hotfix' }, 'releaser'],
  [{ branch: 'frozen' }, ''],
  [{ branch: 'topic', environment: 'production' }, 'releaser'],
  [{ branch: 'topic', environment: 'review/topic' }, 'developer releaser maintainer'],
  [{ branch: 'main', environment: 'production' }, ''],
])('a job on %j may be run by: %s', async (target, who) => expect(await (await team()).whoMay(target)).toBe(who));

it('takes a Maintainer where the token may not read the rules', async () => {
  const { gitlab, project, bot, whoMay } = await team({
    'GET /projects/:project/repository/branches/:name': (call) => ({
      protected: call.param('name') === 'main',
      developers_can_push: false,
      developers_can_merge: false,
    }),
  });
  project.roles.set(bot.id, 30);
  gitlab.faults.push({ path: /protected_branches/, status: 403 });

  expect(await whoMay({ branch: 'main' })).toBe('maintainer');
  expect(await whoMay({ branch: 'topic' })).toBe('developer releaser maintainer');
  expect(await whoMay({ branch: 'topic', environment: 'staging' })).toBe('maintainer');
});
