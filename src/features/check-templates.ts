import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Ignored } from '../config/ignored.js';
import { missingFields } from '../markdown/missing-fields.js';
import { readTemplates, type Templates } from '../markdown/templates.js';
import type { LabelScheme } from '../model/root-cause.js';
import { fullSamples, plainSamples } from './template-samples.js';

/** A template's name under an ending that nobody gives a backup. */
const MISNAMED = /^([\w-]+)\.(?:md|txt|md\.txt|liquid\.(?:md|txt)|md\.(?:liquid\.\w*(?:md|txt)|liqu\w*|liqid|lquid))$/i;

/** Throws for a template that cannot work at all, so that it shows at start and not on the next incident. */
export function checkTemplates(templates: Templates, scheme: LabelScheme): void {
  templates.parseAll();
  for (const [name, view] of plainSamples(scheme)) templates.renderStrictly(name, view);
}

/** What in the user's folder is not read, or would fail only for some incidents. */
export function ignoredInTemplates(folder: string | null, scheme: LabelScheme): Ignored[] {
  if (folder === null) return [];
  const builtIn = readTemplates(null);
  const overrides = new Map([...readTemplates(folder)].filter(([, { replaces }]) => replaces));
  const misnamed = readdirSync(folder).flatMap((each): Ignored[] => {
    const name = MISNAMED.exec(each)?.[1]?.toLowerCase() ?? '';
    const fix = `Rename it to ${name}.md.liquid.`;
    return builtIn.has(name) && !overrides.has(name)
      ? [{ finding: `${path.join(folder, each)}: this file is not read.`, fix }]
      : [];
  });
  return [...misnamed, ...missingFields(builtIn, overrides, fullSamples(scheme))];
}
