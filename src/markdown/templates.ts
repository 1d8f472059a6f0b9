import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Liquid, type Template } from 'liquidjs';
import { decodeText } from '../config/decode-text.js';
import { packageFile } from '../config/package-files.js';
import { messageOf, UsageError } from '../model/errors.js';
import { shorten } from '../model/text.js';
import { cell, code, escapeText, fence, Markdown, prose } from './escape.js';
import type { ReplyKind } from './marker.js';

const EXTENSION = '.md.liquid';
const TITLE_LENGTH = 250;
const RENDER_LIMIT_MS = 5000;

/** The templates that code renders. The others are parts of these. */
export type TemplateName =
  | ReplyKind
  | 'thread'
  | `${'summary' | 'cluster-issue' | 'incident'}${'' | '-title'}`
  | 'summary-lines'
  | `prevention-${'advice' | 'issue' | 'issue-title'}`
  | 'broken-pipeline'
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
}

/** The built-in templates by name, with those in the user's folder laid over them. */
export function readTemplates(overrideDir: string | null): Map<string, TemplateFile> {
  const builtIn = readFolder(packageFile('templates'));
  const overrides = overrideDir ? readFolder(overrideDir) : new Map<string, TemplateFile>();
  for (const [name, { file }] of overrides) {
    if (builtIn.has(name)) continue;
    const known = [...builtIn.keys()].map((each) => each + EXTENSION).join(', ');
    throw new UsageError(`${file}: replaces no template, expected one of ${known}`);
  }
  return new Map([...builtIn, ...overrides]);
}

function readFolder(folder: string): Map<string, TemplateFile> {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.liquid'));
    return new Map(
      names.sort().map((name) => {
        const file = path.join(folder, name);
        return [path.basename(name, EXTENSION), { file, source: decodeText(readFileSync(file)) }];
      }),
    );
  } catch (error) {
    throw new UsageError(`templates: expected a readable folder at ${folder} (${messageOf(error)})`);
  }
}

/** Renders view objects as Markdown in which every value is escaped, exactly once. */
export class Templates {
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
    for (const [name, { file, source }] of files) {
      this.#parsed.set(
        name,
        blaming(file, () => this.#liquid.parse(source)),
      );
    }
  }

  render(name: TemplateName, view: object): string {
    const file = this.files.get(name)?.file ?? name;
    return blaming(file, () => String(this.#liquid.renderSync(this.#parsed.get(name) ?? [], view))).trim();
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
}

function textOf(value: unknown): string {
  return Array.isArray(value) ? value.join('\n') : String(value ?? '');
}

function blaming<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
}
