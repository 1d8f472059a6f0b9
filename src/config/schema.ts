import cron from 'node-cron';
import { z } from 'zod';
import { isBranchName } from '../model/branch-name.js';
import { bisectSettingsSchema } from './bisect-settings.js';
import { chatSettingsSchema } from './chat-settings.js';
import { historySettingsSchema } from './history-settings.js';
import { labelName, labelSettingsSchema } from './label-settings.js';
import { ruleSettingsSchema } from './rule-settings.js';
import { teamSettingsSchema } from './team-settings.js';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

const username = z
  .string()
  .regex(/^@?(?!all$)\w[\w.-]*(?:\/\w[\w.-]*)*$/i, 'expected a username or a group path, and not "all"')
  .transform((name) => name.replace(/^@/, ''));

const account = z.union([z.int().positive(), username], { error: 'expected a username or a user id' });

const timeOfDay = z
  .string({ error: 'expected a time of day such as "09:00"' })
  .regex(/^(?:(?:[01]?\d|2[0-3]):[0-5]\d)$/, 'expected a time of day such as "09:00"');

export function minutesOfDay(time: string): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  return hours * 60 + minutes;
}

function isTimeZone(timeZone: string): boolean {
  try {
    return timeZone === 'UTC' || Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** Without `{id}`, all merge requests would share one branch. */
function isBranchPattern(pattern: string): boolean {
  return pattern.includes('{id}') && isBranchName(pattern.replaceAll('{id}', '1'));
}

const incidents = z.strictObject({
  types: z
    .array(z.enum(['incident', 'issue', 'task']))
    .min(1)
    .default(['incident'])
    .describe('The issue types to look at: `incident`, `issue`, `task`.'),
  labels: z
    .array(labelName)
    .default(['master:broken', 'master:foss-broken', 'master-broken', 'main:broken', 'main-broken'])
    .describe('Any of these labels selects an incident.'),
  titleBranches: z
    .array(z.string().min(1))
    .default(['master', 'main'])
    .describe('So does a title which says that one of these branches is broken. `[]` ignores titles.'),
  all: z.boolean().default(false).describe('Select every issue of type incident, whatever its labels and title.'),
  ignoreLabels: z.array(labelName).default([]).describe('Any of these labels keeps the bot away.'),
  maxAgeDays: z.number().positive().default(14).describe('Older incidents get no new thread.'),
});

const workingHours = z
  .strictObject({
    enabled: z
      .boolean()
      .default(true)
      .describe('Remind on open incidents only within these hours. Setting any key below turns it on.'),
    days: z.array(z.enum(WEEKDAYS)).min(1).default(['mon', 'tue', 'wed', 'thu', 'fri']).describe('The working days.'),
    from: timeOfDay.default('09:00').describe('When a working day starts.'),
    to: timeOfDay.default('17:00').describe('When it ends; before `from` for a night shift.'),
  })
  .refine(({ from, to }) => minutesOfDay(from) !== minutesOfDay(to), {
    path: ['to'],
    error: 'expected a time other than `from`',
  });

const onClose = z.strictObject({
  enabled: z.boolean().default(true).describe('Reply once when an incident is closed without an RCA label.'),
  graceSeconds: z.number().min(0).default(60).describe('Time to add the label after closing.'),
  reopen: z.boolean().default(false).describe('Also reopen the incident, once only.'),
  exemptLabels: z
    .array(labelName)
    .default([])
    .describe('With any of these, an incident may close without an RCA label.'),
});

const reminders = z.strictObject({
  afterHours: z
    .array(z.number().positive())
    .default([4, 24, 72])
    .describe('Hours after the thread at which an open, unlabelled incident gets a reminder. `[]` sends none.'),
  postponeHours: z.number().min(0).default(4).describe("How long a person's comment holds a reminder back."),
  workingHours: workingHours.prefault({ enabled: false }),
  onClose: onClose.prefault({}),
});

const summary = z.strictObject({
  enabled: z.boolean().default(true).describe('Have `serve` post the weekly summary.'),
  at: timeOfDay.default('08:00').describe('When on Monday.'),
  labels: z.array(labelName).default([]).describe('Labels for the summary issue.'),
  backlogLimit: z.int().min(0).max(100).default(20).describe('How many older unlabelled incidents it lists.'),
});

const openIncidents = z.strictObject({
  enabled: z
    .boolean()
    .default(false)
    .describe('Open an incident when a branch of `RCA_PROJECT`, or of a project named in `RCA_WATCH`, fails.'),
  groups: z.boolean().default(false).describe('Also for every project in the watched groups.'),
  branches: z
    .array(z.string().min(1))
    .default([])
    .describe("The branches to guard, with `*` for any text. `[]` is each project's default branch."),
  sources: z
    .array(z.string().trim().toLowerCase().min(1))
    .min(1)
    .default(['push'])
    .describe('The pipeline sources that count, such as `push`, `schedule`, `web` and `api`.'),
  labels: z.array(labelName).default(['master:broken']).describe('Labels for those incidents.'),
  rotation: z
    .array(username)
    .default([])
    .describe('Who is on duty, a week each from Monday, and is assigned to those incidents.'),
  codeOwners: z
    .boolean()
    .default(false)
    .describe('Assign them to the owner of the failing file instead, where CODEOWNERS names one.'),
});

const automation = z.strictObject({
  label: z.boolean().default(false).describe('Apply the guessed label when the confidence is high.'),
  retry: z.boolean().default(false).describe('Retry the failed jobs once when every failure is transient.'),
  close: z.boolean().default(false).describe('Close the incident when that retry passes and it is labelled.'),
  revert: z
    .boolean()
    .default(false)
    .describe(
      'Open a merge request that reverts a confirmed culprit, or a suspect of high confidence whose failure has repeated.',
    ),
  maxRevertsPerDay: z.int().positive().default(2).describe('The most to open unasked in one project in 24 hours.'),
  bisect: z
    .boolean()
    .default(false)
    .describe('Bisect a break that has no clear suspect, if its job is in `bisect.jobs`.'),
});

const escalationStep = z.strictObject({ afterMinutes: z.number().positive(), mention: z.array(username).min(1) });

const mergeRequestNotes = z.strictObject({
  enabled: z
    .boolean()
    .default(false)
    .describe('Tell a merge request when its pipeline fails through no fault of its own.'),
});

export const configSchema = z.strictObject({
  timezone: z
    .string()
    .refine(isTimeZone, 'expected a time zone such as Europe/Berlin')
    .default('UTC')
    .describe('The zone of the weeks, schedules and working hours.'),
  triagers: z
    .array(username)
    .default([])
    .describe('Users or groups to mention in the summary, and in reminders when nobody is assigned.'),
  quiet: z.boolean().default(false).describe('Post threads and summaries, but send no replies and mention nobody.'),
  mentionAuthors: z.boolean().default(false).describe('Mention the authors of suspect merge requests in the thread.'),
  formerBots: z
    .array(account)
    .default([])
    .describe('Usernames or ids of earlier tokens that the database does not know.'),
  otherBots: z.array(account).default([]).describe('Further accounts to treat as bots.'),
  quoteLessVisibleLogs: z
    .boolean()
    .default(false)
    .describe('Quote logs, code and merge requests even to readers who may not read them in GitLab.'),
  revertBranch: z
    .string()
    .refine(isBranchPattern, 'expected a branch name that holds {id}, such as "fix/revert-{id}"')
    .default('rca-bot/revert-{id}')
    .describe("The name of a revert's branch. `{id}` is the merge request's number, or the commit's short id."),
  quarantineBranch: z
    .string()
    .refine(isBranchPattern, 'expected a branch name that holds {id}, such as "fix/quarantine-{id}"')
    .default('rca-bot/quarantine-{id}')
    .describe('The name of a branch that quarantines or releases a test. `{id}` is made from the test.'),
  sweepSchedule: z
    .string()
    .refine((expression) => cron.validate(expression), 'expected a cron expression such as "*/10 * * * *"')
    .default('*/10 * * * *')
    .describe('When `serve` sweeps, as a cron expression.'),
  templates: z
    .string()
    .min(1)
    .nullable()
    .default(null)
    .describe('A folder of templates that replace the built-in ones.'),
  incidents: incidents.prefault({}),
  openIncidents: openIncidents.prefault({}),
  automation: automation.prefault({}),
  bisect: bisectSettingsSchema.prefault({}),
  reminders: reminders.prefault({}),
  escalation: z
    .array(escalationStep)
    .default([])
    .describe(
      'Steps such as `{ afterMinutes: 30, mention: [lead] }`, taken while the branch is red and nobody has replied.',
    ),
  chat: chatSettingsSchema.prefault({}),
  mergeRequestNotes: mergeRequestNotes.prefault({}),
  summary: summary.prefault({}),
  teams: teamSettingsSchema,
  history: historySettingsSchema.prefault({}),
  labels: labelSettingsSchema.prefault({}),
  rules: ruleSettingsSchema.prefault({}),
});

export type Config = z.output<typeof configSchema>;
