import path from 'node:path';
import type { LabelScheme } from '../model/root-cause.js';
import { findConfigFile } from './config-file.js';
import { type Ignored, ignoredFiles, ignoredRoutes, ignoredSettings, type PlaceOf, valueAt } from './ignored.js';
import { buildLabelScheme } from './label-scheme.js';
import { type Config, configSchema } from './schema.js';
import { readText, YamlFile } from './yaml-file.js';

export interface LoadedConfig {
  /** The file that was read, or null when everything is at its default. */
  file: string | null;
  config: Config;
  scheme: LabelScheme;
  placeOf: PlaceOf;
  /** Looks at the working folder too, so it is left to those who report it. */
  ignored(): Ignored[];
}

type Section = Record<string, unknown>;

/** `text` stands in for a file that is not written yet. */
export function loadConfig(env: NodeJS.ProcessEnv, text?: string): LoadedConfig {
  const file = findConfigFile(env);
  const contents = env.RCA_CONFIG ? 'the configuration that RCA_CONFIG names' : 'the configuration';
  const yaml = new YamlFile(file ?? '', text ?? (file ? readText(file, contents) : ''));
  const config = configIn(yaml);
  const written = settingsIn(yaml);
  const placeOf: PlaceOf = (...keys) => (valueAt(written, keys) === undefined ? null : `${file}:${yaml.lineOf(keys)}`);
  const ignored = (): Ignored[] => [
    ...(env.RCA_CONFIG ? [] : ignoredFiles(file)),
    ...ignoredSettings(config, placeOf),
    ...ignoredRoutes(config, placeOf, env),
  ];
  return { file, config, scheme: buildLabelScheme(config.labels, file ?? undefined), placeOf, ignored };
}

/** Paths in the result are resolved against the file's folder. */
export function parseConfig(text: string, file: string): Config {
  return configIn(new YamlFile(file, text));
}

function configIn(yaml: YamlFile): Config {
  const config = yaml.parse(configSchema, settingsIn(yaml), keysAt);
  const besideFile = (relative: string): string => path.resolve(path.dirname(yaml.path), relative);
  return {
    ...config,
    templates: config.templates && besideFile(config.templates),
    rules: { ...config.rules, paths: config.rules.paths.map(besideFile) },
  };
}

function isSection(value: unknown): value is Section {
  return value instanceof Object && !Array.isArray(value);
}

/** The file's data with `a.b: 1` as `a: { b: 1 }`. A section whose keys are all commented out means the defaults. */
function settingsIn(yaml: YamlFile): unknown {
  function put(section: Section, keys: string[], name: string, value: unknown): void {
    if (value === null) return;
    // A name of the user's own, such as a category's, may hold a dot.
    const [key = name, ...rest] = name.includes('.') && keysAt(keys).length > 0 ? name.split('.') : [name];
    const member = rest.length > 0 ? { [rest.join('.')]: value } : value;
    const earlier = Object.hasOwn(section, key) ? section[key] : undefined;
    if (earlier !== undefined && !(isSection(earlier) && isSection(member)))
      throw yaml.error([...keys, key], 'it is set twice');
    const merged = isSection(member) ? (earlier ?? {}) : member;
    Object.defineProperty(section, key, { value: merged, enumerable: true, configurable: true });
    if (!isSection(member) || !isSection(merged)) return;
    for (const [inner, each] of Object.entries(member)) put(merged, [...keys, key], inner, each);
  }

  if (!isSection(yaml.data)) return yaml.data ?? {};
  const settings: Section = {};
  for (const [name, value] of Object.entries(yaml.data)) put(settings, [], name, value);
  return settings;
}

function keysAt(keys: readonly PropertyKey[]): string[] {
  const section = valueAt(configSchema.parse({}), keys);
  return section instanceof Object ? Object.keys(section) : [];
}
