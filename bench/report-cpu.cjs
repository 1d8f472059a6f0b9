// Preloaded into a timed process: writes the CPU seconds of all its threads to descriptor 3 as it ends.
process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  require('node:fs').writeSync(3, String((user + system) / 1e6));
});
