import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Liquid, type Template } from 'liquidjs';
import { decodeText } from '../config/decode-text.js';
import { packageFile } from '../config/package-files.js';
import { messageOf, UsageError } from '../model/errors.js';
import { shorten } from '../model/text.js';
import { cell, code, escapeText, fence, Markdown, prose } from './escape.js';
import type { ReplyKind } from './marker.js';

const EXTENSION = '.md.liquid';
/** Notepad adds this, and Windows hides it. */
const TEXT_EXTENSION = `${EXTENSION}.txt`;
const MAX_BYTES = 2 ** 20;
const TITLE_LENGTH = 250;
const RENDER_LIMIT_MS = 5000;

/** The templates that code renders. The others are parts of these. */
export type TemplateName =
  | ReplyKind
  | 'thread'
  | 'explanation'
  | `internal-note${'' | '-emptied'}`
  | `${'summary' | 'cluster-issue' | 'incident'}${'' | '-title'}`
  | 'summary-lines'
  | `prevention-${'advice' | 'issue' | 'issue-title'}`
  | 'broken-pipeline'
  | `withheld${'' | '-title' | '-incident'}`
  | 'on-duty'
  | 'merge-request-note'
  | 'revert-request'
  | `outage-${'title' | 'project'}`
  | 'reason'
  | 'failed'
  | 'tie'
  | 'suspects'
  | 'gap';

export interface TemplateFile {
  file: string;
  source: string;
  /** The built-in one that it replaces. */
  replaces?: TemplateFile;
}

/** The built-in templates by name, with those in the user's folder laid over them. */
export function readTemplates(overrideDir: string | null): Map<string, TemplateFile> {
  const files = readFolder(packageFile('templates'), '.liquid', String);
  if (!overrideDir) return files;
  const overrides = readFolder(overrideDir, '.liquid');
  for (const [name, { file }] of overrides) {
    if (files.has(name)) continue;
    const known = [...files.keys()].map((each) => each + EXTENSION).join(', ');
    throw new UsageError(`${file}: replaces no template, expected one of ${known}`);
  }
  const all = new Map([...readFolder(overrideDir, TEXT_EXTENSION), ...overrides]);
  return new Map(
    [...files].map(([name, replaces]) => {
      const override = all.get(name);
      return [name, override ? { ...override, replaces } : replaces];
    }),
  );
}

let builtIn: Templates | undefined;

/** The built-in ones are parsed once in a process. */
export function loadTemplates(overrideDir: string | null): Templates {
  if (overrideDir) return new Templates(readTemplates(overrideDir));
  builtIn ??= new Templates(readTemplates(null));
  return builtIn;
}

/** The first release did not read these, so a fault in one must not stop a start that worked. */
export function isSavedAsText({ file }: TemplateFile): boolean {
  return file.endsWith(TEXT_EXTENSION);
}

function readFolder(
  folder: string,
  ending: string,
  decode: (bytes: Buffer) => string = decodeText,
): Map<string, TemplateFile> {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(ending));
    return new Map(
      names.sort().map((name) => {
        const file = path.join(folder, name);
        if (statSync(file).size > MAX_BYTES) throw new Error(`${name} is over ${MAX_BYTES / 2 ** 20} MB`);
        return [path.basename(path.basename(name, '.txt'), EXTENSION), { file, source: decode(readFileSync(file)) }];
      }),
    );
  } catch (error) {
    throw new UsageError(`templates: expected a readable folder at ${folder} (${messageOf(error)})`);
  }
}

/** Renders view objects as Markdown in which every value is escaped, exactly once. */
export class Templates {
  /** Told when one of the user's fails, and the built-in one is used in its place. */
  onFallback: (problem: string) => void = () => {};
  readonly #liquid: Liquid;
  readonly #parsed = new Map<string, Template[]>();

  constructor(readonly files: Map<string, TemplateFile>) {
    this.#liquid = new Liquid({
      // With a table of templates, `render` and `include` read no files.
      templates: Object.fromEntries([...files].map(([name, { source }]) => [name, source])),
      outputEscape: (value: unknown) => (value instanceof Markdown ? value.source : escapeText(textOf(value))),
      cache: true,
      strictFilters: true,
      strictVariables: true,
      lenientIf: true,
      renderLimit: RENDER_LIMIT_MS,
    });
    for (const [name, filter] of Object.entries({ code, cell, fence, prose })) {
      this.#liquid.registerFilter(name, (value: unknown) => filter(textOf(value)));
    }
  }

  /** A fault in the user's wording must not cost an incident its thread. */
  render(name: TemplateName, view: object): string {
    try {
      return this.renderStrictly(name, view);
    } catch (error) {
      if (![...this.files.values()].some(({ replaces }) => replaces)) throw error;
      this.onFallback(`${messageOf(error)}. The built-in templates are used in its place.`);
      return loadTemplates(null).render(name, view);
    }
  }

  renderStrictly(name: TemplateName, view: object): string {
    return this.#blaming(name, () => String(this.#liquid.renderSync(this.#parse(name), view))).trim();
  }

  /** Throws for a mistake of syntax in any of them. */
  parseAll(): void {
    for (const name of this.files.keys()) this.#blaming(name, () => this.#parse(name));
  }

  /** A title is one line of plain text, in which the backslashes that Markdown needs would show. */
  renderTitle(name: TemplateName, view: object): string {
    return shorten(
      this.render(name, view)
        .replace(/\\(?=[^a-z\d\s])/gi, '')
        .replace(/\s+/g, ' '),
      TITLE_LENGTH,
    ).replace(/…$/, '...');
  }

  #parse(name: string): Template[] {
    const parsed = this.#parsed.get(name) ?? this.#liquid.parse(this.files.get(name)?.source ?? '');
    this.#parsed.set(name, parsed);
    return parsed;
  }

  #blaming<Result>(name: string, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw new UsageError(`${this.files.get(name)?.file ?? name}: ${messageOf(error)}`);
    }
  }
}

function textOf(value: unknown): string {
  return Array.isArray(value) ? value.join('\n') : String(value ?? '');
}
