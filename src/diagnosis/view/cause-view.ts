import { labelCommand, type Markdown } from '../../markdown/escape.js';
import type { RootCause } from '../../model/root-cause.js';

export interface CauseView {
  id: string;
  title: string;
  description: string;
  label: string;
  /** The `/label` line in a code block. */
  command: Markdown;
}

export function causeView({ id, title, description, label }: RootCause): CauseView {
  return { id, title, description, label, command: labelCommand(label) };
}
