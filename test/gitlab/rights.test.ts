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
  async function whoMay({ branch, environment = null }) {
    const answers = await Promise.all(
      people.map(
        async ({ id }) =>
          (await administration.mayRunJobs(project.id, id, branch)) &&
          (!environment || administration.mayDeploy(project.id, id, environment)),
      ),
    );
    return people
      .filter((_, index) => answers[index])
      .map(({ username }) => username)
      .join(' ');
  }
  return { gitlab, project, bot, administration, releaser, whoMay };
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
    'GET /projects/:project/repository/branches/:branch': (call) => ({
      protected: call.param('branch') === 'main',
      developers_can_push: false,
      developers_can_merge: false,
    }),
  });
  project.roles.set(bot.id, 30);
  gitlab.faults.push({ path: /protected_branches/, status: 403 });

  expect(await whoMay({ branch: 'main' })).toBe('maintainer');
  expect(await whoMay({ branch: 'topic' })).toBe('developer releaser maintainer');
});

it("cannot tell who may deploy where the token may not read the environment's rules", async () => {
  const { project, bot, administration, releaser } = await team();
  project.roles.set(bot.id, 30);

  expect(await administration.mayDeploy(project.id, releaser.id, 'staging')).toBeNull();
});

it("applies a group's rule to the environments of its tier, and to one whose tier is unknown", async () => {
  const { gitlab, project, whoMay } = await team();
  project.protectedTiers = { staging: [40] };
  gitlab.pipelines.run(
    project,
    ['staging-eu', 'review/topic'].map((environment) => ({ name: environment, environment })),
  );

  expect(await whoMay({ branch: 'topic', environment: 'staging-eu' })).toBe('maintainer');
  expect(await whoMay({ branch: 'topic', environment: 'review/topic' })).toBe('developer releaser maintainer');
  expect(await whoMay({ branch: 'topic', environment: 'unlisted' })).toBe('maintainer');
});
