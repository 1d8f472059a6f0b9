import { z } from 'zod';
import { tagMasks } from '../logs/redact/tags.js';
import type { FileDiff, Unread } from '../model/diff.js';
import type { Redacted } from '../model/redacted.js';

/** Files that tools write, for servers that do not say so. */
const GENERATED = /\.min\.(?:js|css)$|\.(?:js|css)\.map$|\.pb\.go$|_pb2\.py$/;

const payload = z.object({
  old_path: z.string(),
  new_path: z.string(),
  diff: z.string().nullish(),
  new_file: z.boolean().nullish(),
  deleted_file: z.boolean().nullish(),
  too_large: z.boolean().nullish(),
  collapsed: z.boolean().nullish(),
  generated_file: z.boolean().nullish(),
});

function whyUnread(file: z.output<typeof payload>): Unread | null {
  if (file.generated_file || GENERATED.test(file.new_path)) return 'generated';
  if (file.diff) return file.diff.startsWith('Binary files ') ? 'binary' : null;
  if (file.too_large) return 'too_large';
  if (file.collapsed) return 'collapsed';
  return file.old_path === file.new_path ? 'empty' : null;
}

/** Paths are redacted as one text, since a comparison may have a thousand. */
export function diffsSchema(redact: (text: string) => string): z.ZodType<FileDiff[]> {
  return payload.array().transform((files) => {
    const written = files.flatMap((file) => [file.new_path, file.old_path]).map((path) => path.replaceAll('\n', ' '));
    const paths = redact(written.join('\n'))
      .split('\n')
      .map((path, index) => tagMasks(written[index] ?? '', path as Redacted));
    return files.map((file, index) => ({
      path: paths[2 * index] ?? '',
      oldPath: paths[2 * index + 1] ?? '',
      status: file.new_file
        ? 'added'
        : file.deleted_file
          ? 'deleted'
          : file.old_path === file.new_path
            ? 'modified'
            : 'renamed',
      patch: file.diff?.startsWith('Binary files ') ? '' : (file.diff ?? ''),
      unread: whyUnread(file),
    }));
  });
}
