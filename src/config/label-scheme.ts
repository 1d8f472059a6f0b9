import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { UsageError } from '../model/errors.js';
import { type LabelScheme, type RootCause, UNKNOWN_CAUSE } from '../model/root-cause.js';
import { type CauseFields, causeOverrides, type LabelSettings } from './label-settings.js';
import { packageFile } from './package-files.js';

const NEUTRAL_COLOR = '#808080';

const labelsFileSchema = z.object({
  causes: causeOverrides,
  obstacles: z.record(z.string(), z.string()),
  presets: z.record(z.string(), causeOverrides),
});

type Overrides = LabelSettings['causes'];

let builtIn: z.infer<typeof labelsFileSchema> | undefined;

function builtInLabels(): z.infer<typeof labelsFileSchema> {
  builtIn ??= labelsFileSchema.parse(parse(readFileSync(packageFile('rules/labels.yml'), 'utf8')));
  return builtIn;
}

/** Lays the preset, then the user's own causes, over `rules/labels.yml`. */
export function buildLabelScheme(settings: LabelSettings, source = 'configuration'): LabelScheme {
  const file = builtInLabels();
  const preset = settings.preset ? file.presets[settings.preset] : undefined;
  const layers = [file.causes, preset ?? {}, settings.causes];
  const ids = new Set([...Object.keys(preset ?? file.causes), ...Object.keys(settings.causes)]);
  const causes = [...ids]
    .filter((id) => settings.causes[id] !== false)
    .map((id) => buildCause(id, layers, settings.prefix))
    .sort((a, b) => Number(a.id === UNKNOWN_CAUSE) - Number(b.id === UNKNOWN_CAUSE));

  const unknown = causes.find((cause) => cause.id === UNKNOWN_CAUSE);
  if (!unknown) {
    throw new UsageError(`${source}: labels.causes.unknown: expected a label name, since this cause cannot be dropped`);
  }
  const obstacleLabels: Partial<Record<string, string>> = settings.obstacles;
  const obstacles = Object.entries(file.obstacles).map(([id, description]) => ({
    id,
    description,
    label: obstacleLabels[id] ?? settings.obstaclePrefix + id,
    color: NEUTRAL_COLOR,
  }));
  return { causes, obstacles, unknown, prefix: settings.prefix, placeholders: settings.placeholders };
}

function buildCause(id: string, layers: Overrides[], prefix: string): RootCause {
  const fields: CauseFields = Object.assign({}, ...layers.map((layer) => fieldsOf(layer[id])));
  return {
    id,
    title: fields.title ?? id.replaceAll('_', ' '),
    description: fields.description ?? '',
    prevention: fields.prevention ?? null,
    label: fields.label ?? prefix + id,
    aliases: fields.aliases ?? [],
    color: fields.color ?? NEUTRAL_COLOR,
    transient: fields.transient ?? false,
  };
}

function fieldsOf(override: Overrides[string] | undefined): CauseFields {
  return typeof override === 'string' ? { label: override } : override || {};
}
