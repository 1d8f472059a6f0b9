// GitLab's permissions, person by person, from its documentation. It imports nothing of the bot's, which it judges.
const [GUEST, PLANNER, REPORTER] = [10, 15, 20];

export const ANONYMOUS = { username: 'anonymous' };

const roleIn = (user, project) => (user === ANONYMOUS ? 0 : (project.roles.get(user.id) ?? 40));

function seesWithoutMembership(user, { visibility }) {
  return visibility === 'public' || (visibility === 'internal' && user !== ANONYMOUS && !user.external);
}

function hasFeature(user, project, feature, role = GUEST) {
  if (user.blocked) return hasFeature(ANONYMOUS, project, feature, role);
  if (project.membersOnly?.includes(feature)) return roleIn(user, project) >= role;
  return roleIn(user, project) >= GUEST || seesWithoutMembership(user, project);
}

export const mayRead = {
  issues: (user, project) => hasFeature(user, project, 'issues'),
  code: (user, project) =>
    hasFeature(user, project, 'repository') &&
    (roleIn(user, project) >= PLANNER || seesWithoutMembership(user, project)),
  mergeRequests: (user, project) =>
    mayRead.code(user, project) && hasFeature(user, project, 'merge_requests', REPORTER),
  logs: (user, project) =>
    hasFeature(user, project, 'repository') &&
    hasFeature(user, project, 'builds') &&
    (project.publicJobs || (!user.blocked && roleIn(user, project) >= REPORTER)),
};

export function mayReadIssue(user, issue) {
  if (!mayRead.issues(user, issue.project)) return false;
  if (!issue.confidential) return true;
  return !user.blocked && (roleIn(user, issue.project) >= PLANNER || [issue.author, ...issue.assignees].includes(user));
}

export function mayReadNote(user, issue, note) {
  return mayReadIssue(user, issue) && (!note.internal || (!user.blocked && roleIn(user, issue.project) >= PLANNER));
}

/** With its marker decoded, and any form that it fills in through a link. */
function inFull(text = '') {
  const marker = /^<!-- rca-bot:1 \S+ (\S+) -->/.exec(text)?.[1] ?? '';
  return `${text}\n${Buffer.from(marker, 'base64url')}\n${text.replaceAll('%2F', '/')}`;
}

/** Everything of the bot's that this user can read, in any project, with where it stands. */
export function textsReadBy(user, { projects }, bot) {
  const onIssue = (issue) => [
    ...(issue.author === bot && mayReadIssue(user, issue)
      ? [{ place: issue.url, text: `${issue.title}\n${inFull(issue.description)}` }]
      : []),
    ...issue.discussions
      .flatMap(({ notes }) => notes)
      .filter((note) => note.author === bot && mayReadNote(user, issue, note))
      .map((note) => ({ place: `${issue.url}#note_${note.id}`, text: inFull(note.body) })),
  ];
  const onRequest = (request) => [
    ...(request.author === bot
      ? [{ place: request.url, text: `${request.title}\n${inFull(request.description)}` }]
      : []),
    ...(request.notes ?? []).map((note) => ({ place: `${request.url}#note_${note.id}`, text: inFull(note.body) })),
  ];
  return projects.flatMap((project) => [
    ...project.issues.flatMap(onIssue),
    ...(mayRead.mergeRequests(user, project) ? project.mergeRequests.flatMap(onRequest) : []),
  ]);
}

export const everythingReadBy = (user, stage) =>
  textsReadBy(user, stage.gitlab.world, stage.bot)
    .map(({ text }) => text)
    .join('\n');
