import type { Stage } from '../../src/demo/stage.js';
import { readMarker } from '../../src/markdown/marker.js';
import { HOUR } from '../../src/model/time.js';
import { latestDueWeek } from '../../src/reports/week.js';

const REMINDER_HOURS = [4, 24, 72];

/** What the bot owes, worked out from the simulator's records alone. */
export class Ledger {
  readonly #notes = new Map<number, Set<string>>();
  readonly #weeks = new Set<string>();

  constructor(private readonly stage: Stage) {}

  /** Adds what has fallen due by now. */
  update() {
    const { now } = this.stage.clock;
    this.#weeks.add(latestDueWeek(now, '08:00', 'UTC').id);
    for (const incident of this.#incidents()) {
      const owed = this.#notes.get(incident.iid) ?? new Set(['thread']);
      this.#notes.set(incident.iid, owed);
      const step = REMINDER_HOURS.findLast((hours) => incident.createdAt + hours * HOUR <= now);
      if (incident.closed) owed.add('close-reminder');
      else if (step) owed.add(`reminder ${step}`);
    }
  }

  owed() {
    return {
      notes: Object.fromEntries([...this.#notes].map(([iid, notes]) => [iid, [...notes].sort()])),
      summaries: [...this.#weeks].sort(),
    };
  }

  posted() {
    const nameOf = ({ kind, data }) => (kind === 'reminder' ? `reminder ${data.hours}` : kind);
    const notesOn = (incident) =>
      incident.discussions.flatMap(({ notes }) => notes.map(({ body }) => readMarker(body)));
    const summaries = this.stage.tracker.issues.filter(({ author }) => author === this.stage.bot);
    return {
      notes: Object.fromEntries(this.#incidents().map((each) => [each.iid, notesOn(each).map(nameOf).sort()])),
      summaries: summaries.map(({ description }) => readMarker(description).data.week).sort(),
    };
  }

  #incidents() {
    return this.stage.tracker.issues.filter(({ type }) => type === 'incident');
  }
}
