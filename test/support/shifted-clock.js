// Loaded with `node --import`, so that the real process can live through hours and weeks. Time still runs.
const shift = Number(process.env.CLOCK_SHIFT_MS);
const realNow = Date.now;
Date.now = () => realNow() + shift;
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [Date.now()], target),
});
