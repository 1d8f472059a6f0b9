import { median, report, withSite } from './site.js';

const AT_A_TIME = 10;
const PIPELINES_KEPT = 300;
/** The most that the last quarter may be above the second. The first is warm-up. */
const FLAT = 1.1;

export function memory({ incidents }) {
  return withSite(async (site) => {
    const samples = [];
    for (let opened = 0; opened < incidents; opened += AT_A_TIME) {
      const batch = Array.from({ length: AT_A_TIME }, () => site.breakMain());
      for (const incident of batch) await site.thread(incident);
      samples.push((await site.metric('process_resident_memory_bytes')) / 1e6);
      site.mend(batch);
      await site.idle();
      if (opened % 1000 === 0) console.error(`${opened} incidents: ${Math.round(samples.at(-1))} MB`);
      // The simulator slows as its lists grow, and the bot reads only a branch's latest pipelines.
      site.stage.gitlab.requests.length = 0;
      site.stage.gitlab.world.pipelines.splice(0, site.stage.gitlab.world.pipelines.length - PIPELINES_KEPT);
    }
    const size = samples.length / 4;
    const quarters = [0, 1, 2, 3].map((index) => Math.round(median(samples.slice(index * size, (index + 1) * size))));
    const peak = Math.round(Math.max(...samples));
    const figure = `peak ${peak} MB, by quarter ${quarters.join(', ')} MB`;
    const met = peak < 300 && quarters[3] <= quarters[1] * FLAT;
    report(`Resident memory over ${incidents} incidents`, figure, 'flat, under 300 MB', met);
  });
}
