import { readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_CONFIG_FILE } from './config-file.js';
import { type Config, configSchema } from './schema.js';

/** Something that a user wrote, which loads and does nothing. It fails `doctor`, and is a warning at start. */
export interface Ignored {
  /** It begins with the file, and the line if there is one. */
  finding: string;
  fix: string;
}

/** `file:line` of a setting, or null if it is not written out. */
export type PlaceOf = (...keys: (string | number)[]) => string | null;

const MEANT_AS_CONFIG = /^\.?rca[-_]?bot(?:\.config)?\.(?:ya?ml(?:\.txt|\.ya?ml)?|json)$/i;

/** Files in the working folder that are named nearly as the configuration is. */
export function ignoredFiles(read: string | null): Ignored[] {
  const fix = read ? `Move its settings into ${read}, and delete it.` : `Rename it to ${DEFAULT_CONFIG_FILE}.`;
  return readdirSync('.')
    .filter((name) => MEANT_AS_CONFIG.test(name) && name.toLowerCase() !== read)
    .map((name) => ({ finding: `${name}: this file is not read.`, fix }));
}

/** Settings that wait for another one, which is off. To write it out as off is to mean that. */
export function ignoredSettings(config: Config, placeOf: PlaceOf): Ignored[] {
  const defaults = configSchema.parse({});
  const needs = (keys: string[], needed: string[]): Ignored[] => {
    const isSet = !isDeepStrictEqual(valueAt(config, keys), valueAt(defaults, keys));
    if (!isSet || valueAt(config, needed) || placeOf(...needed)) return [];
    const finding = `${placeOf(...keys)}: ${keys.join('.')} does nothing while ${needed.join('.')} is off.`;
    return [{ finding, fix: `Set ${needed.join('.')} to true, or to false if that is what you mean.` }];
  };
  return [
    ...switchedOff(config, []).flatMap((section) => needs(section, [...section, 'enabled'])),
    ...needs(['automation', 'close'], ['automation', 'retry']),
  ];
}

export function ignoredRoutes({ chat }: Config, placeOf: PlaceOf, env: NodeJS.ProcessEnv): Ignored[] {
  return Object.entries(chat.routes)
    .filter(([, variable]) => !env[variable]?.trim())
    .map(([route, variable]) => ({
      finding: `${placeOf('chat', 'routes', route)}: ${variable} is not set, so no chat hears of ${route}.`,
      fix: 'Set the variable, or remove the route.',
    }));
}

export function valueAt(data: unknown, keys: readonly PropertyKey[]): unknown {
  return keys.reduce((section, key) => (section instanceof Object ? Reflect.get(section, key) : undefined), data);
}

function switchedOff(section: unknown, keys: string[]): string[][] {
  if (!(section instanceof Object)) return [];
  if (Reflect.get(section, 'enabled') === false) return [keys];
  return Object.entries(section).flatMap(([key, member]) => switchedOff(member, [...keys, key]));
}
