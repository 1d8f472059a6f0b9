import { StringDecoder } from 'node:string_decoder';
import { inputKey, type JobInput } from '../../model/job-input.js';
import { ANY_MASK, type Redacted } from '../../model/redacted.js';
import type { InputPattern, InputRules } from '../../rules/input-rules.js';
import { LineCleaner } from '../read/line-cleaner.js';
import { apartFromPage, type Page } from '../read/page.js';

/** A job installs before it works, and a runner by default keeps no more of a log than this. */
const MAX_BYTES = 4 * 1024 * 1024;
/** Each line that matches is redacted, which is the slow part. */
const MAX_MATCHED_LINES = 8000;
const MAX_INPUTS = 2000;
const MAX_PER_INPUT = 8;
const MAX_NAME_LENGTH = 200;
/** Only a list of packages is longer, and a pattern's time may grow faster than its line. */
const MAX_LINE_LENGTH = 500;
/** What BuildKit and Maven put before a line. */
const PREFIX = /^\s*(?:#\d+ \d+\.\d+ |\[INFO\] )?\s*/;
/** A version that is derived from the commit belongs to the repository's own package. */
const FROM_COMMIT = /\+g[0-9a-f]{7}|\.dev\d+\+/;

type Groups = Partial<Record<'name' | 'version' | 'group' | 'neededBy' | 'removed' | 'own' | 'list', Redacted>>;

/** Reads a job's inputs from its log, which comes in pieces of any size. */
export class InputReader {
  readonly #decoder = new StringDecoder();
  readonly #cleaner = new LineCleaner();
  readonly #patterns: (InputPattern & { source: string })[];
  /** Most lines match nothing, and one test tells. */
  readonly #anyPattern: RegExp;
  readonly #found = new Map<string, JobInput>();
  readonly #built = new Set<string>();
  readonly #fetched = new Set<string>();
  #previous = '';
  #bytes = 0;
  #matchedLines = 0;

  constructor(
    rules: InputRules,
    private readonly redact: (text: string) => Redacted,
  ) {
    this.#patterns = Object.entries(rules).flatMap(([source, { patterns }]) =>
      patterns.map((pattern) => ({ ...pattern, source })),
    );
    this.#anyPattern = new RegExp(this.#patterns.map(({ line }) => line.source.replace(/\(\?<\w+>/g, '(?:')).join('|'));
  }

  push(bytes: Uint8Array): void {
    if (this.#bytes < MAX_BYTES)
      this.#readPage(this.#cleaner.push(this.#decoder.write(bytes.subarray(0, MAX_BYTES - this.#bytes))));
    this.#bytes += bytes.length;
  }

  end(): JobInput[] {
    // Half a line may hold half a version.
    if (this.#bytes <= MAX_BYTES) this.#readPage(this.#cleaner.end());
    const isOwn = (key: string): boolean => this.#built.has(key) && !this.#fetched.has(key);
    return [...this.#found].flatMap(([key, input]) => (input.versions.length > 0 && !isOwn(key) ? input : []));
  }

  #readPage(page: Page): void {
    for (let index = 0; index < page.length && this.#matchedLines < MAX_MATCHED_LINES; index++) {
      const line = page.line(index).replace(PREFIX, '');
      const start = line.slice(0, MAX_LINE_LENGTH);
      if (this.#anyPattern.test(start)) this.#readLine(this.redact(apartFromPage(line)));
      if (line) this.#previous = start;
    }
  }

  #readLine(line: Redacted): void {
    this.#matchedLines++;
    for (const { source, name, after, each, line: pattern } of this.#patterns) {
      const match = each || line.length <= MAX_LINE_LENGTH ? pattern.exec(line) : null;
      const before = match && after?.exec(this.redact(this.#previous));
      if (!match || (after && !before)) continue;
      // A part of a redacted line is redacted too.
      const groups = { name, ...before?.groups, ...match.groups } as Groups;
      const words = groups.list?.split(' ').filter(({ length }) => length <= MAX_NAME_LENGTH);
      for (const found of words?.map((word) => each?.exec(word)?.groups ?? {}) ?? [groups]) this.#add(source, found);
    }
  }

  #add(source: string, { name: last, group, version, neededBy, removed, own }: Groups): void {
    if (own) this.#built.add(inputKey({ source, name: own }));
    const name = group ? (`${group.replaceAll('/', '.')}:${last}` as Redacted) : last;
    if (!name || [name, version ?? ''].some((text) => text.length > MAX_NAME_LENGTH || text.search(ANY_MASK) >= 0))
      return;
    const key = inputKey({ source, name });
    if (!this.#found.has(key) && this.#found.size >= MAX_INPUTS) return;
    const input = this.#found.get(key) ?? { source, name, versions: [] };
    this.#found.set(key, input);
    if (!version && !removed) this.#fetched.add(key);
    if (neededBy) input.neededBy = [...new Set(input.neededBy).add(neededBy)].slice(-MAX_PER_INPUT);
    const others = input.versions.filter((each) => each !== removed && each !== version);
    input.versions = (version && !FROM_COMMIT.test(version) ? [...others, version] : others).slice(-MAX_PER_INPUT);
  }
}
