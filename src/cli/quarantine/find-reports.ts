import { existsSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';

/** The files that each glob matches. */
export function findReports(globs: string[], cwd = '.'): { paths: string[]; unmatched: string[] } {
  const found = globs.map((glob) =>
    existsSync(path.resolve(cwd, glob))
      ? [glob]
      : globSync(glob, { cwd, dot: true, expandDirectories: false, ignore: ['**/node_modules/**'] }),
  );
  const paths = found.flat().map((each) => path.relative(cwd, path.resolve(cwd, each)));
  return { paths: [...new Set(paths)].sort(), unmatched: globs.filter((_, index) => found[index]?.length === 0) };
}
