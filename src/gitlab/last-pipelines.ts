import { groupedBy } from '../model/grouped.js';
import { mergeRequestOfRef, type Pipeline } from '../model/pipeline.js';
import { unlessDenied } from './errors.js';
import type { GitLabReader } from './reader.js';

/**
 * Those of a merge request's pipelines that tested its last commit, newest first. One push can start both a branch
 * pipeline and a merge request pipeline, each with jobs of its own. Of each kind only the newest counts.
 */
export async function lastPipelines(reader: GitLabReader, projectId: number, all: Pipeline[]): Promise<Pipeline[]> {
  const newestFirst = all.toSorted((a, b) => b.createdAt - a.createdAt || b.id - a.id);
  // One that a person starts by hand takes the place of the push's.
  const kindOf = ({ ref, source }: Pipeline): string =>
    mergeRequestOfRef(ref) ? 'merge request' : source === 'external' ? source : 'branch';
  const [newest, ...others] = [...groupedBy(newestFirst, kindOf).values()].map(([first]) => first);
  if (!newest) return [];

  /** A merged-result commit's parents are the target, then the source. */
  const sourceCommitOf = async ({ ref, sha }: Pipeline): Promise<string> => {
    const mode = mergeRequestOfRef(ref)?.mode ?? 'detached';
    return (mode !== 'detached' && (await unlessDenied(reader.commit(projectId, sha)))?.parents[1]) || sha;
  };
  const last = [newest];
  for (const other of others) if ((await sourceCommitOf(other)) === (await sourceCommitOf(newest))) last.push(other);
  return last;
}
