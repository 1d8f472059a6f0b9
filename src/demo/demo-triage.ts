import { causeById } from '../model/root-cause.js';
import { HOUR, MINUTE } from '../model/time.js';
import { isLasting } from '../reports/follow-ups.js';
import type { SimIssue, SimProject, SimUser } from '../simulator/records.js';
import type { Plantable } from './planted-history.js';
import type { SeededRandom } from './seeded-random.js';
import type { Stage } from './stage.js';

/** What the simulated teams do about an incident: most get a label, and some a follow-up that is done in time. */
export class DemoTriage {
  readonly #owners: [SimUser, ...SimUser[]];
  readonly #followUps: SimIssue[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly random: SeededRandom,
  ) {
    this.#owners = [stage.oncall, ...['backend-dev', 'ci-maintainer'].map((name) => stage.gitlab.addUser(name))];
  }

  /** `progress` runs from 0 to 1 over the weeks, in which labelling becomes a habit. */
  handle(incident: SimIssue, project: SimProject, cause: Plantable, progress: number): void {
    const { stage, random } = this;
    const { tracker } = stage.gitlab;
    const { scheme } = stage.running.app.context;
    stage.clock.now += random.between(5, 60) * MINUTE;
    if (random.chance(0.75 + 0.25 * progress)) {
      const chosen = causeById(scheme, random.chance(0.88) ? cause : random.pick(['state_leak', 'unknown']));
      const reply = [
        !chosen.transient && `Confirmed from the merge request's pipeline: ${chosen.description}`,
        isLasting(scheme, chosen.id) && random.chance(0.55) && `Follow-up: ${this.#open(project, chosen.title).url}`,
        `/label ~"${chosen.label}"`,
      ];
      tracker.comment(incident, stage.oncall, reply.filter(Boolean).join('\n\n'), { in: incident.discussions[0] });
    }
    stage.clock.now += random.between(1, 90) * MINUTE;
    if (random.chance(0.95)) tracker.close(incident, stage.oncall);
    stage.clock.now += HOUR / 2;
  }

  /** Those without an owner stay open. */
  workOnFollowUps(): void {
    for (const issue of this.#followUps) {
      const [owner] = issue.assignees;
      if (owner && this.random.chance(0.2)) this.stage.gitlab.tracker.close(issue, owner);
    }
  }

  #open(project: SimProject, cause: string): SimIssue {
    const assignees = this.random.chance(0.8) ? [this.random.pick(this.#owners)] : [];
    const issue = this.stage.gitlab.tracker.open(project, this.stage.oncall, {
      title: `Prevent a repeat: ${cause}`,
      assignees,
    });
    this.#followUps.push(issue);
    return issue;
  }
}
