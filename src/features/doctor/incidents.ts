import { readConversation } from '../../incidents/conversation.js';
import { recentlyChanged } from '../../incidents/gather/read-label-uses.js';
import { whoToRemind } from '../../incidents/mentions.js';
import { isMasterBroken } from '../../incidents/selection.js';
import { readMarker } from '../../markdown/marker.js';
import { recordedFor } from '../../model/announced.js';
import { type BotIdentity, type Discussion, type Issue, isOurs } from '../../model/incident.js';
import type { Context } from '../context.js';
import { type Check, ok, warning } from './check.js';

const LISTED = 100;
const INSPECTED = 20;

/** Tries the configuration on the incidents that changed most recently. */
export async function checkIncidents(context: Context): Promise<Check[]> {
  const { gitlab, scope, config } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const recent = await recentlyChanged(context, LISTED);
  const selected = recent.filter((issue) => isMasterBroken(issue, config.incidents, identity));
  const inspected = await Promise.all(selected.slice(0, INSPECTED).map((issue) => gitlab.issues.withBotFlags(issue)));
  const discussions = await Promise.all(
    inspected.map(({ iid }) => gitlab.issues.discussions({ projectId: home.id, iid })),
  );
  const selection = `${selected.length} of the ${recent.length} most recently changed incidents match.`;
  const fix = 'If that is wrong, set incidents.labels, incidents.titleBranches, incidents.types or incidents.all.';
  return [
    selected.length > 0
      ? ok('selection', selection)
      : warning('selection', `No incident matches the selection (${recent.length} looked at).`, fix),
    checkReminders(context, inspected),
    checkMarkers(identity, discussions),
    ...checkAlarms(context, identity, discussions),
  ];
}

function checkReminders({ config }: Context, incidents: Issue[]): Check {
  if (config.quiet)
    return warning('reminders', 'Quiet mode is on, so nobody would be reminded.', 'Remove `quiet` after the trial.');
  if (config.triagers.length > 0)
    return ok('reminders', `Without an assignee, they go to ${config.triagers.join(', ')}.`);

  const orphans = incidents.filter((issue) => whoToRemind(issue, []).length === 0);
  if (incidents.length > 0 && orphans.length === 0)
    return ok('reminders', 'Recent incidents each have a person to remind.');
  const where = orphans.length > 0 ? `on ${orphans.length} of ${incidents.length} recent incidents` : 'on an incident';
  return warning('reminders', `Nobody would be reminded ${where} opened by a bot and not assigned.`, 'Set `triagers`.');
}

/** The threads know this even where no database is kept. */
function checkAlarms({ writer }: Context, identity: BotIdentity, discussions: Discussion[][]): Check[] {
  const threads = discussions
    .flatMap((each) => readConversation(each, identity).thread ?? [])
    .sort((a, b) => b.createdAt - a.createdAt);
  return Object.keys(writer.chatReadyAt).flatMap((variable) => {
    const [latest] = threads.flatMap(({ record }) => recordedFor(record, variable) ?? []);
    if (latest === undefined || !(latest === 'nothing' || latest.startsWith('maybe-'))) return [];
    return warning(
      'chat',
      `${variable} has not accepted the message about its latest incident.`,
      'Run `rca-bot doctor --chat` for the reason.',
    );
  });
}

function checkMarkers(identity: BotIdentity, discussions: Discussion[][]): Check {
  const strangers = new Set(
    discussions
      .flat()
      .flatMap(({ notes }) => notes)
      .filter((note) => readMarker(note.body) && !isOurs(identity, note.author))
      .map((note) => note.author.username),
  );
  if (strangers.size === 0) return ok('markers', 'No recent incident holds a marker written by another user.');
  return warning(
    'markers',
    `Markers written by ${[...strangers].join(', ')} are ignored, so those incidents get a second thread.`,
    "If that was this bot's earlier token and the database is new, add the user to formerBots.",
  );
}
