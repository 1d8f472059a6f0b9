// What the bot owes and what it has said. Both come from the simulator's records, and use no code of the bot's.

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

  /** Chat may lose a message, and must never get one twice. Nor does a double count as mended by deleting it. */
  #repeats() {
    const news = this.network.chat.map((text) => `${text.split(' ')[0]} ${/Incident #\d+/.exec(text) ?? text}`);
    return [
      ...news.filter((each, index) => news.indexOf(each) < index).map((each) => `twice   chat: ${each}`),
      ...this.network.writes.filter((write) => write.startsWith('DELETE')).map((write) => `twice   ${write}`),
    ];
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
        ({ body }) => `note on !${iid}, ${body.includes('; rebase') ? 'fixed' : /not your fault/.exec(body)}`,
      ),
    ]);
  }
}
