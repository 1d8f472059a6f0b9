import { expect, it } from 'vitest';
import { liveBusyHistory } from '../support/busy-history.js';
import { emptyStage, markerOf, NO_HISTORY, startBot } from '../support/stage.js';

const HISTORIES = Number(process.env.BUSY_HISTORIES ?? 100);
const FIRST_SEED = Number(process.env.BUSY_SEED ?? 1);
/** In this one, a late pass splits a break in two after both halves have ended. */
const SPLIT_LATE = 424;
/** In this one, a break is fixed while five others rank above it. */
const CROWDED = 490;
const SEEDS = new Set([...Array.from({ length: HISTORIES }, (_, index) => FIRST_SEED + index), SPLIT_LATE, CROWDED]);

/** What is wrong with what the threads say of one planted break. */
function faultsOf({ subject, beganIn, fixedIn, mended, wasRed }, all, threads) {
  const nextOfItsKind = all.find((other) => other.subject === subject && other.beganIn.id > beganIn.id);
  const isAbout = ({ began, symptoms }) =>
    symptoms.some(({ test, transient }) => (subject ? test?.includes(subject.model) : transient)) &&
    began.id >= beganIn.id &&
    began.id < (nextOfItsKind?.beganIn.id ?? Infinity);
  const told = threads.map((breaks) => breaks.find(isAbout)).filter(Boolean);
  if (told.length === 0) return wasRed ? ['unreported'] : [];
  const [said] = told;
  return [
    told.length > 1 && 'twice',
    said.began.id !== beganIn.id && 'first commit',
    said.fixedBy?.pipeline.id !== fixedIn?.id && 'fixing pipeline',
    fixedIn && said.fixedBy?.change?.iid !== mended?.iid && 'fixing change',
  ].filter(Boolean);
}

it(`every break of ${HISTORIES} busy branches is reported once, with its first commit and its fix`, async () => {
  const faults = [];
  let breaks = 0;
  for (const seed of SEEDS) {
    const stage = await emptyStage();
    await startBot(stage, { ...NO_HISTORY, openIncidents: { enabled: true }, reminders: { afterHours: [] } });
    const planted = await liveBusyHistory(stage, stage.project, seed);
    const threads = stage.tracker.issues.map((incident) => markerOf(incident).breaks);
    breaks += planted.length;
    faults.push(
      ...planted.flatMap((each) =>
        faultsOf(each, planted, threads).map((fault) => ({ seed, fault, model: each.subject?.model })),
      ),
    );
    await stage.stopBot();
  }

  const right = 1 - new Set(faults.map(({ seed }) => seed)).size / SEEDS.size;
  console.log(`${breaks} breaks; ${(100 * right).toFixed(1)}% of the histories wholly right`, JSON.stringify(faults));
  expect(faults.filter(({ fault }) => fault === 'unreported' || fault === 'twice')).toEqual([]);
  expect(right).toBeGreaterThanOrEqual(0.99);
}, 3_000_000);
