import { readdirSync } from 'node:fs';
import path from 'node:path';
import { Liquid, type Template } from 'liquidjs';
import { packageFile } from '../config/package-files.js';
import { readText } from '../config/yaml-file.js';
import { messageOf, UsageError } from '../model/errors.js';
import { shorten } from '../model/text.js';
import { asTitle, cell, code, escapeText, fence, Markdown, prose } from './escape.js';
import type { ReplyKind } from './marker.js';

const EXTENSION = '.md.liquid';
const MAX_BYTES = 2 ** 20;
const TITLE_LENGTH = 250;
const RENDER_LIMIT_MS = 5000;

/** The templates that code renders. The others are parts of these. */
export type TemplateName =
  | ReplyKind
  | 'thread'
  | 'explanation'
  | `internal-note${'' | '-emptied'}`
  | `${'summary' | 'digest' | 'cluster-issue' | 'flaky-test-issue' | 'incident'}${'' | '-title'}`
  | 'summary-lines'
  | 'action'
  | `prevention-${'advice' | 'issue' | 'issue-title'}`
  | 'broken-pipeline'
  | `withheld${'' | '-title' | '-incident'}`
  | 'on-duty'
  | 'merge-request-note'
  | 'rebase-notice'
  | 'revert-request'
  | `quarantine${'' | '-request' | '-title' | '-notice'}`
  | `outage-${'title' | 'project'}`
  | 'blamed'
  | 'culprit'
  | 'next-step'
  | 'origin'
  | 'reason'
  | 'failed'
  | 'tie'
  | 'bisect-obstacle'
  | 'gap';

export interface TemplateFile {
  file: string;
  source: string;
  /** The built-in one that it replaces. */
  replaces?: TemplateFile;
}

/** The built-in templates by name, with those in the user's folder laid over them. */
export function readTemplates(overrideDir: string | null): Map<string, TemplateFile> {
  const files = readFolder(packageFile('templates'));
  for (const [name, override] of overrideDir ? readFolder(overrideDir) : []) {
    const replaces = files.get(name);
    if (!replaces) {
      const known = [...files.keys()].map((each) => each + EXTENSION).join(', ');
      throw new UsageError(`${override.file}: replaces no template, expected one of ${known}`);
    }
    files.set(name, { ...override, replaces });
  }
  return files;
}

let builtIn: Templates | undefined;

/** The built-in ones are parsed once in a process. */
export function loadTemplates(overrideDir: string | null): Templates {
  if (overrideDir) return new Templates(readTemplates(overrideDir));
  builtIn ??= new Templates(readTemplates(null));
  return builtIn;
}

function readFolder(folder: string): Map<string, TemplateFile> {
  return new Map(
    templateFilesIn(folder).map((file) => {
      // Notepad adds this ending, and Windows hides it.
      if (file.endsWith('.txt')) throw new UsageError(`${file}: remove .txt from the end of the file's name.`);
      return [path.basename(file, EXTENSION), { file, source: readText(file, 'the template', MAX_BYTES) }];
    }),
  );
}

function templateFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.liquid') || name.endsWith(`${EXTENSION}.txt`));
    return names.sort().map((name) => path.join(folder, name));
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

  renderTitle(name: TemplateName, view: object): string {
    return shorten(asTitle(this.render(name, view)), TITLE_LENGTH).replace(/…$/, '...');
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
