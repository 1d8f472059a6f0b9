import { CaseTag, type Context, type Emitter, IfTag, Liquid, type Template, UnlessTag, type Value } from 'liquidjs';
import type { Ignored } from '../config/ignored.js';
import { messageOf } from '../model/errors.js';
import { Markdown } from './escape.js';
import type { TemplateFile, TemplateName } from './templates.js';

export type Sample = [template: TemplateName, view: object];
type Files = Map<string, TemplateFile>;

/** What Liquid itself asks of any object. */
const PROTOCOL = new Set(['toLiquid', 'toJSON', 'then', 'next', 'size', 'first', 'last', 'length']);
const RENDER_LIMIT_MS = 5000;

interface Choice {
  liquid: Liquid;
  branches: { value?: Value; templates: Template[] }[];
  elseTemplates?: Template[];
  value?: Value;
}

function* renderEveryBranch(tag: Choice, context: Context, emitter: Emitter): Generator<unknown, void, string> {
  for (const { value, templates = [] } of [{ value: tag.value }, ...tag.branches, { templates: tag.elseTemplates }]) {
    yield value?.value(context, true);
    yield tag.liquid.renderer.renderTemplates(templates, context, emitter);
  }
}

class EveryIf extends IfTag {
  override render = (context: Context, emitter: Emitter): Generator<unknown, void, string> =>
    renderEveryBranch(this, context, emitter);
}
class EveryUnless extends UnlessTag {
  override render = (context: Context, emitter: Emitter): Generator<unknown, void, string> =>
    renderEveryBranch(this, context, emitter);
}
class EveryCase extends CaseTag {
  override render = (context: Context, emitter: Emitter): Generator<unknown, void, string> =>
    renderEveryBranch(this, context, emitter);
}

/** The view, noting each field that is asked for and is not there, beside those that are. */
function watched(value: unknown, path: string, missing: Map<string, string[]>): unknown {
  if (!(value instanceof Object) || value instanceof Markdown || value instanceof Function) return value;
  return new Proxy(value, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof key === 'symbol' || PROTOCOL.has(key)) return member;
      if (Array.isArray(target)) return watched(member, path, missing);
      if (!(key in target)) missing.set(`${path}${key}`, Object.keys(target));
      return watched(member, `${path}${key}.`, missing);
    },
  });
}

/** Renders with every branch taken, whatever its condition. */
function missingIn(files: Files, [name, view]: Sample): Map<string, string[]> {
  const liquid = new Liquid({
    templates: Object.fromEntries([...files].map(([each, { source }]) => [each, source])),
    ownPropertyOnly: false,
    cache: true,
    renderLimit: RENDER_LIMIT_MS,
  });
  for (const [tag, rendering] of Object.entries({ if: EveryIf, unless: EveryUnless, case: EveryCase }))
    liquid.registerTag(tag, rendering);
  const missing = new Map<string, string[]>();
  // A name that no scope has is looked for among the globals.
  const globals = Object(watched({}, '', missing));
  liquid.renderFileSync(name, Object(watched(view, '', missing)), { globals });
  return new Map([...missing].map(([path, fields]) => [path, fields.length > 0 ? fields : Object.keys(view)]));
}

/** The fields that a user's templates read in any branch, and that the samples lack though the built-in ones do not mind. */
export function missingFields(builtIn: Files, overrides: Files, samples: Sample[]): Ignored[] {
  const found = new Map<string, string>();
  for (const sample of samples) {
    const optional = missingIn(builtIn, sample);
    try {
      for (const [path, fields] of missingIn(new Map([...builtIn, ...overrides]), sample)) {
        const place = optional.has(path) ? null : placeOf(path, overrides);
        if (place) found.set(`${place}: there is no field ${path}.`, `Use one of ${fields.join(', ')}.`);
      }
    } catch (error) {
      found.set(
        `${(overrides.get(sample[0]) ?? [...overrides.values()][0])?.file}: ${messageOf(error)}`,
        'Correct the template, or delete it.',
      );
    }
  }
  return [...found].map(([finding, fix]) => ({ finding, fix }));
}

/** Where the path is written, or else the longest end of it. Null for a variable of the template's own. */
function placeOf(path: string, overrides: Files): string | null {
  const keys = path.split('.').map((key) => key.replace(/\W/g, '\\$&'));
  const ends = keys.map(
    (_, index) => `${index > 0 && index === keys.length - 1 ? '\\.' : '\\b'}${keys.slice(index).join('\\.')}\\b`,
  );
  const isOwn = new RegExp(`(?:assign|capture)\\s+${keys[0]}\\b|\\b${keys[0]}:`);
  for (const end of ends) {
    for (const { file, source } of overrides.values()) {
      const at = new RegExp(`(?<=\\{[{%][^{}]{0,500})${end}`).exec(source)?.index;
      if (at !== undefined && !(keys.length === 1 && isOwn.test(source)))
        return `${file}:${source.slice(0, at).split('\n').length}`;
    }
  }
  return null;
}
