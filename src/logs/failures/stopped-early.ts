import { stepAt } from '../dialects/steps.js';
import { GAVE_UP } from '../scan/markers.js';
import type { ScannedLog } from '../scan/scanned-log.js';

/** Whether the failing command left tests unrun, so that its log says nothing of those. */
export function stoppedEarly({ lines, outline, scanner }: ScannedLog, evidence: number): boolean {
  const { start, end } = stepAt(outline.steps, evidence) ?? { start: 0, end: lines.length };
  return scanner.matches.get(GAVE_UP)?.some((index) => index >= start - 1 && index < end) ?? false;
}
