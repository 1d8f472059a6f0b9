import type { Step } from '../dialects/steps.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { range, textAt } from './cited-failure.js';

const MOST_LISTED = 200;
const MAY_TELL = / flaky|FLAKY |Flakes:| {4}Test +#|\(re-run |DONE \d+ runs/g;
/** How nextest and CTest say that a further try passed. */
const PASSED = /^\s*FLAKY \S+ \[.*?\] (?:\(.*?\) )?(.+)|^ +Test +#\d+: (\S+) \.* +Passed/;
/** Playwright and Surefire list such tests under a heading. */
const LISTS = [
  { heading: /^ {2}\d+ flaky$/, entry: /^ {4}(?:\[.+?\] › )?(.+?)[ ─]*$/, end: /^ {0,2}\S|^$/ },
  { heading: /^\[WARNING\] Flakes:/, entry: /^\[WARNING\] (\S+)$/, end: /Tests run: / },
];

/** Tells the tests that the log shows failing and that then passed, when the runner tried them again. */
export function passedOnRerun(log: ScannedLog, step: Step): (test: string) => boolean {
  const passed = new Set<string>();
  const lastRerun = new Map<string, number>();
  let reruns = 0;
  for (const index of log.lines.mayHold(MAY_TELL, step.start, step.end)) {
    const text = textAt(log, index);
    const name = PASSED.exec(text)?.slice(1).find(Boolean);
    if (name) passed.add(name);
    const list = LISTS.find(({ heading }) => heading.test(text));
    for (const below of list ? range(index + 1, Math.min(step.end, index + MOST_LISTED)) : []) {
      if (list?.end.test(textAt(log, below))) break;
      passed.add(list?.entry.exec(textAt(log, below))?.[1] ?? '');
    }
    // gotestsum only lists the runs that failed.
    const [, test, rerun] = /^=== FAIL: \S+ (\S+) \(re-run (\d+)\)/.exec(text) ?? [];
    if (test) lastRerun.set(test, Number(rerun));
    reruns = Number(/^DONE (\d+) runs, /.exec(text)?.[1] ?? reruns + 1) - 1;
  }
  return (test) => passed.has(test) || (lastRerun.size > 0 && (lastRerun.get(test) ?? 0) < reruns);
}
