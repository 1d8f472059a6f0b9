import { describe } from 'vitest';
import { queueScheduledWork } from '../../src/server/schedules.js';
import { runningStage } from './stage.js';

/** Defines the scenarios twice: with webhooks, as `serve` gets them, and with nothing but sweeps. */
export function throughServeAndSweep(subject: string, define: (start: typeof runningStage) => void) {
  describe(`${subject}, through serve`, () => define(runningStage));
  describe(`${subject}, through sweep`, () => define(sweepingStage));
}

async function sweepingStage(settings = {}, env = {}) {
  const stage = await runningStage(settings, env);
  stage.gitlab.webhooks.dropping = true;
  const settle = stage.settle.bind(stage);
  stage.settle = async () => {
    await queueScheduledWork(stage.running.app.context);
    await settle();
  };
  return stage;
}
