import { causeById, type LabelScheme, type RootCause } from '../../model/root-cause.js';
import { type Analysis, type Guess, type Symptom, withSymptoms } from '../analysis.js';

/** With these, and the transient ones, a person says that no change is at fault. */
const BLAME_NO_CHANGE = ['date_passed', 'caching'];

/** Where a person has chosen another root cause, takes out the reasoning and the advice that led to the guess. */
export function asChosen(analysis: Analysis, chosen: RootCause, scheme: LabelScheme): Analysis {
  const [leading, ...others] = analysis.breaks;
  if (!leading || causeById(scheme, leading.guess.cause).id === chosen.id) return analysis;
  const { suspects, confidence } = leading.guess;
  const blamesChange =
    chosen.id === 'dependency_upgrade'
      ? suspects[0]?.ties.some(({ kind }) => kind === 'dependencies' || kind === 'moved' || kind === 'ci')
      : !chosen.transient && !BLAME_NO_CHANGE.includes(chosen.id);
  const guess: Guess = {
    cause: chosen.id,
    confidence,
    basis: 'chosen',
    suspects: blamesChange || leading.regression?.attribution ? suspects : [],
    missing: [],
  };
  const unadvised = (symptom: Symptom): Symptom => ({
    ...symptom,
    transient: symptom.transient && chosen.transient,
    detail: symptom.detail && { ...symptom.detail, advice: null },
  });
  return {
    ...analysis,
    guess,
    breaks: [withSymptoms({ ...leading, guess }, leading.symptoms.map(unadvised)), ...others],
  };
}
