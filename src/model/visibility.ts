/** Who can see something, narrowest first. */
const AUDIENCES = ['members', 'signed-in', 'everyone'] as const;
export type Audience = (typeof AUDIENCES)[number];

export interface Audiences {
  issueAudience: Audience;
  logAudience: Audience;
}

/** Decides what one text may hold, given who can read it. */
export class Readers {
  private constructor(
    private readonly audience: Audience,
    private readonly quoteLessVisibleLogs: boolean,
  ) {}

  /** Whoever holds the token, who sees all that it does. */
  static readonly TOKEN_HOLDER = new Readers('members', true);

  /** The readers of an issue or merge request of this project. */
  static of(project: Audiences, settings: { quoteLessVisibleLogs: boolean }, confidential = false): Readers {
    return new Readers(confidential ? 'members' : project.issueAudience, settings.quoteLessVisibleLogs);
  }

  /** The project's logs, and the names of its jobs, tests, branches and files. One that could not be read counts as private. */
  mayQuote = (project: Audiences | string): boolean =>
    this.quoteLessVisibleLogs || (typeof project !== 'string' && this.#canSee(project.logAudience));

  mayName(issue: { confidential: boolean }, project: Audiences): boolean {
    return !issue.confidential && this.#canSee(project.issueAudience);
  }

  #canSee(audience: Audience): boolean {
    return AUDIENCES.indexOf(audience) >= AUDIENCES.indexOf(this.audience);
  }
}
