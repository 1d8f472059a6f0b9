import path from 'node:path';
import type { LabelScheme } from '../model/root-cause.js';
import { findConfigFile } from './config-file.js';
import { buildLabelScheme } from './label-scheme.js';
import { type Config, configSchema } from './schema.js';
import { readText, YamlFile } from './yaml-file.js';

export interface LoadedConfig {
  /** The file that was read, or null when everything is at its default. */
  file: string | null;
  config: Config;
  scheme: LabelScheme;
}

export function loadConfig(env: NodeJS.ProcessEnv): LoadedConfig {
  const file = findConfigFile(env);
  const config = file
    ? parseConfig(
        readText(file, env.RCA_CONFIG ? 'the configuration that RCA_CONFIG names' : 'the configuration'),
        file,
      )
    : configSchema.parse({});
  return { file, config, scheme: buildLabelScheme(config.labels, file ?? undefined) };
}

/** Paths in the result are resolved against the file's folder. */
export function parseConfig(text: string, file: string): Config {
  const yaml = new YamlFile(file, text);
  const config = yaml.parse(configSchema, withoutEmptyKeys(yaml.data) ?? {}, keysAt);
  const besideFile = (relative: string): string => path.resolve(path.dirname(file), relative);
  return {
    ...config,
    templates: config.templates && besideFile(config.templates),
    rules: { ...config.rules, paths: config.rules.paths.map(besideFile) },
  };
}

/** A section whose keys are all commented out reads as null, and means the defaults. */
function withoutEmptyKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutEmptyKeys(member)]));
}

function keysAt(keys: readonly PropertyKey[]): string[] {
  let section: unknown = configSchema.parse({});
  for (const key of keys) section = section instanceof Object ? Reflect.get(section, key) : undefined;
  return section instanceof Object ? Object.keys(section) : [];
}
