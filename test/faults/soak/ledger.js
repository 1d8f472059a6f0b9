// What the bot owes and what it has said. Both come from the simulator's records, and use no code of the bot's.
import { probeBranches, probesOn } from '../../support/probes.js';

function markerOf(text) {
  const [, kind, data] = /^<!-- rca-bot:1 (\S+) (\S+) -->/.exec(text) ?? [];
  return kind ? { kind, ...JSON.parse(Buffer.from(data, 'base64url')) } : {};
}

const notesOn = (issue) => issue.discussions.flatMap(({ notes }) => notes);

/** Each fact is one line, such as `acme/shop: reminder 12`. A fact that is there twice was said twice. */
export class Ledger {
  #owed = [];
  #names = new Map();

  constructor(stage, network) {
    Object.assign(this, { stage, network });
  }

  /** For an incident that the bot does not open. Its own go by the name of their project. */
  name(incident, name) {
    this.#names.set(incident, name);
  }

  owe(subject, ...facts) {
    this.#owed.push(...facts.map((fact) => `${subject}: ${fact}`));
  }

  /** The fact should be replaced by an edit. */
  amend(subject, before, after) {
    this.#owed[this.#owed.indexOf(`${subject}: ${before}`)] = `${subject}: ${after}`;
  }

  incidentOf(subject) {
    return this.stage.tracker.issues.find((issue) => this.#subjectOf(issue) === subject);
  }

  /** Lines for what is lost, and for what is there though it is not owed, or not that often. */
  differences() {
    const lost = [...this.#owed];
    const extra = this.#facts().filter((fact) => !(lost.includes(fact) && lost.splice(lost.indexOf(fact), 1)));
    return [...lost.map((fact) => `lost    ${fact}`), ...extra.map((fact) => `extra   ${fact}`), ...this.#repeats()];
  }

  get size() {
    return this.#owed.length;
  }

  get chatFigures() {
    const messages = this.#inChat().length;
    return { messages, repeats: this.network.chat.length - messages };
  }

  /** A double does not count as mended by deleting it. Only a probe's branch is made to be deleted. */
  #repeats() {
    return this.network.writes
      .filter((write) => write.startsWith('DELETE') && !write.includes('bisect-'))
      .map((write) => `twice   ${write}`);
  }

  /** A message may come again only if the bot could not know that the one before it had arrived. */
  #inChat() {
    const inDoubt = new Set();
    return this.network.chat.flatMap((message) => {
      const { channel, text } = message;
      const incident = this.stage.tracker.issues.find(({ iid }) => text.includes(`Incident #${iid}>`));
      const news = incident
        ? (/:(?:large_)?(red|green)_circle:/.exec(text)?.[1] ?? (text.includes('Confirmed: ') ? 'confirmed' : text))
        : 'summary';
      const subject = incident ? this.#subjectOf(incident) : `week of ${/\d{4}-\d\d-\d\d/.exec(text)}`;
      const fact = `${subject}: ${news} in chat ${channel}`;
      const isExcused = inDoubt.delete(fact);
      if (message.inDoubt) inDoubt.add(fact);
      return isExcused ? [] : [fact];
    });
  }

  /** No copy is excused. A thread's first message is the alarm, and has been edited to agree with its last news. */
  #inSlack() {
    const newsIn = (text) =>
      /red(?=_circle)|green|Confirmed|(?<=merge its )revert|Most likely/.exec(text)?.[0].toLowerCase();
    return this.network.slack.threads().flatMap(({ text, replies }) => {
      const subject = this.#subjectOf(this.stage.tracker.issues.find(({ iid }) => text.includes(`Incident #${iid}>`)));
      const told = ['red', ...replies.map(newsIn)];
      const isStale = newsIn(text) !== told.findLast((news) => ['red', 'confirmed', 'green'].includes(news));
      // The suspect has a reply of its own only if a fault kept it out of the alarm.
      const facts = told.filter((_, index) => index !== told.indexOf('most likely'));
      return [...facts, ...(isStale ? ['stale message'] : [])].map((news) => `${subject}: ${news} in chat slack`);
    });
  }

  #subjectOf(issue) {
    const { kind, project, week } = markerOf(issue.description);
    if (kind === 'summary') return week;
    return this.#names.get(issue) ?? this.stage.gitlab.world.projects.find(({ id }) => id === project)?.path;
  }

  #facts() {
    const { tracker, gitlab } = this.stage;
    const about = (subject, facts) => facts.map((fact) => `${subject}: ${fact}`);
    return [
      ...tracker.issues.flatMap((issue) => about(this.#subjectOf(issue), this.#onIssue(issue))),
      ...gitlab.world.projects.flatMap((project) => about(project.path, this.#inProject(project))),
      ...probesOn(gitlab).map(({ project, ref }) => `${project.path}: probe ${/run.*/.exec(ref)}`),
      ...gitlab.world.projects.flatMap((project) => about(project.path, probeBranches(project))),
      ...this.#inChat(),
      ...this.#inSlack(),
      ...this.network.writes.flatMap(
        (write) => /(?<=jobs\/)\d+(?=\/retry$)/.exec(write)?.map((id) => `job ${id}: retried`) ?? [],
      ),
    ];
  }

  #onIssue(issue) {
    const { bot } = this.stage;
    const replies = notesOn(issue).filter(({ author }) => author === bot);
    return [
      ...(issue.author === bot ? [issue.type] : []),
      ...(issue.closed?.by === bot ? ['closed'] : []),
      ...issue.discussions.flatMap(({ resolved }) => (resolved ? ['resolved'] : [])),
      ...replies.map(({ body }) => {
        const { kind, note, hours, minutes } = markerOf(body);
        if (kind === 'thread') return `thread on ${/\w+_spec\.rb|runner_system_failure/.exec(body.split('-->')[1])}`;
        if (kind === 'reminder' || kind === 'escalation') return `${kind} ${hours ?? minutes}`;
        const answered = note && notesOn(issue).find(({ id }) => id === note).body;
        const retried = /I retried \d+ jobs?/.exec(body);
        return [answered ? `answer to ${answered}` : kind, retried].filter(Boolean).join(', ');
      }),
    ];
  }

  #inProject({ mergeRequests }) {
    return mergeRequests.flatMap(({ iid, author, commits: [commit], base, notes = [] }) => [
      ...(author === this.stage.bot ? [`${commit.body}${base.title.startsWith('Revert') ? ' twice' : ''}`] : []),
      ...notes.map(
        ({ body }) =>
          `note on !${iid}, ${body.includes('; rebase') ? 'fixed' : /not your fault|rebase now/.exec(body)}`,
      ),
    ]);
  }
}
