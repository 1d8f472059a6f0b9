import type { Note } from '../model/incident.js';

export type CommandVerb = 'reanalyze' | 'retry';

const COMMAND = /^\s*@([\w.-]*\w)[\s:,]+(reanaly[sz]e|retry)\b/i;

export interface Command {
  note: Note;
  verb: CommandVerb;
}

export function commandIn(note: Note, botName: string): Command | null {
  const [, name, verb] = COMMAND.exec(note.body) ?? [];
  return name?.toLowerCase() === botName.toLowerCase()
    ? { note, verb: verb?.toLowerCase() === 'retry' ? 'retry' : 'reanalyze' }
    : null;
}

/** A command by a member of the incident's project. */
export interface CheckedCommand extends Command {
  allowed: boolean;
  /** The projects whose jobs its author may retry. */
  mayRetryIn: number[];
}
