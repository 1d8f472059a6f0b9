// The tests start the command dozens of times, and most of a start goes on finding some 900 modules.
import { build } from 'rolldown';

// Two folders deep, which is where `packageFile` expects to be.
await build({
  input: 'dist/cli/main.js',
  platform: 'node',
  external: ['libsql'],
  output: { dir: '.cache/cli', cleanDir: true },
});
