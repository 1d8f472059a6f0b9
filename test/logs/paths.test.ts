import { expect, it } from 'vitest';
import { pathsIn } from '../../src/logs/mentions/paths.js';

it.each(['app/(shop)/page.tsx', 'app/users/[id]/page.tsx', 'app/(docs)/[[...slug]]/page.tsx'])(
  'reads %s as one path',
  (path) => expect(pathsIn(`    at render (${path}:12:3)`)).toMatchObject([{ path, line: 12 }]),
);
