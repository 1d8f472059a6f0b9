import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { MINUTE } from '../../src/model/time.js';
import { POSTGRES } from '../support/postgres.js';

for (const database of ['sqlite', 'postgres']) {
  it.skipIf(database === 'postgres' && !POSTGRES)(
    `one episode of the soak on ${database} loses nothing, and says nothing twice`,
    { timeout: 5 * MINUTE },
    async ({ signal }) => {
      const args = [packageFile('test/faults/soak/main.js'), '--database', database, '--faults', '1', '--short'];
      const { stdout } = await promisify(execFile)(process.execPath, args, { signal }).catch((error) => error);

      expect(stdout).toMatch(/\d{4} faults struck .* things owed were done once/);
    },
  );
}
