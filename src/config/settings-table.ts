import { z } from 'zod';
import { settingsAsYaml } from './extend-file.js';
import { configSchema } from './schema.js';

export interface Setting {
  keys: string[];
  description: string;
  /** As YAML on one line. */
  defaultValue: string;
}

/** Every setting of the schema, in its order. The starter file and the docs are both made from this. */
export function settingsTable(): Setting[] {
  return settingsOf(configSchema, configSchema.parse({}), []);
}

function settingsOf(schema: z.core.$ZodType, value: unknown, keys: string[]): Setting[] {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  if (!(inner instanceof z.ZodObject)) {
    const defaultValue = Array.isArray(value)
      ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]`
      : JSON.stringify(value);
    return [{ keys, description: z.globalRegistry.get(schema)?.description ?? '', defaultValue }];
  }
  return Object.entries(inner.shape).flatMap(([key, member]) =>
    settingsOf(member, Reflect.get(Object(value), key), [...keys, key]),
  );
}

/** A configuration file that changes nothing until a line is uncommented, but for the `labels` that it is given. */
export function starterConfig(labels: Record<string, unknown> = {}): string {
  const lines = ['# rca-bot. Each setting is shown at its default: remove its "# " to change it.'];
  let openSections: string[] = [];
  for (const { keys, description, defaultValue } of settingsTable()) {
    const sections = keys.slice(0, -1);
    const indent = '  '.repeat(sections.length);
    const headings = sections.flatMap((name, depth) =>
      name === openSections[depth] ? [] : [`${'  '.repeat(depth)}${name}:`],
    );
    const key = keys.at(-1) ?? '';
    const isSet = sections[0] === 'labels' && key in labels;
    const setting = isSet ? settingsAsYaml({ [key]: labels[key] }).trimEnd() : `# ${key}: ${defaultValue}`;
    lines.push('', ...headings, `${indent}## ${description}`, setting.replace(/^/gm, indent));
    openSections = sections;
  }
  return `${lines.join('\n')}\n`;
}
