import { findConfigFile } from '../config/config-file.js';
import type { RuleSettings } from '../config/rule-settings.js';
import { causeById, DEFAULT_LABEL_PREFIX } from '../model/root-cause.js';
import type { Verdict } from '../model/verdict.js';

export interface ClassifySettings {
  rules: RuleSettings;
  labelOf(rootCause: string): string;
  /** Applies the configured masks to the cluster. */
  masked(verdict: Verdict): Verdict;
}

export interface ConfiguredSettings extends ClassifySettings {
  rootCauses: string[];
}

/** The configuration's rules and labels. Files named on the command line come before the configured ones. */
export async function configuredSettings(rulePaths: string[] = []): Promise<ConfiguredSettings> {
  const { loadConfig } = await import('../config/load-config.js');
  const { config, scheme } = loadConfig(process.env);
  const { compileMasks, withMaskedCluster } = await import('../logs/masks.js');
  const mask = compileMasks(config.history.masks);
  return {
    masked: (verdict) => withMaskedCluster(verdict, mask),
    rules: { ...config.rules, paths: [...rulePaths, ...config.rules.paths] },
    labelOf: (rootCause) => causeById(scheme, rootCause).label,
    rootCauses: scheme.causes.map(({ id }) => id),
  };
}

/** Loading the configuration's parser and schema takes longer than classifying a log, so it needs a reason. */
export async function classifySettings(rulePaths: string[] = []): Promise<ClassifySettings> {
  if (rulePaths.length > 0 || findConfigFile(process.env)) return configuredSettings(rulePaths);
  return { rules: {}, masked: (verdict) => verdict, labelOf: (rootCause) => DEFAULT_LABEL_PREFIX + rootCause };
}
