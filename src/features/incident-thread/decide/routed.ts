import { DEFAULT_CHAT_VARIABLES, hearsOf } from '../../../config/chat-settings.js';
import type { Config } from '../../../config/schema.js';
import { type Analysis, withSymptoms } from '../../../diagnosis/analysis.js';

/** The part of an incident that one chat channel hears of, or null if none is routed to it. */
export function routedTo(variable: string, analysis: Analysis, { chat }: Config): Analysis | null {
  if (analysis.breaks.length === 0) return DEFAULT_CHAT_VARIABLES.includes(variable) ? analysis : null;
  const breaks = analysis.breaks.flatMap((each) => {
    const symptoms = each.symptoms.filter(({ project }) => hearsOf(chat, variable, project.path));
    return symptoms.length > 0 ? [withSymptoms(each, symptoms)] : [];
  });
  return breaks.length > 0 ? { ...analysis, breaks } : null;
}
