import { messageOf } from '../model/errors.js';

const CAUSES = new Map([
  ['ENOENT', 'There is no such file or folder.'],
  ['ENOTDIR', 'There is no such file or folder.'],
  ['EACCES', 'Permission to read it is denied.'],
  ['EPERM', 'Permission to read it is denied.'],
  ['EISDIR', 'It is a folder.'],
  ['ELOOP', 'It is a symbolic link that leads back to itself.'],
]);

/** A sentence in place of Node's `ENOENT: …, open '…'`. Other errors keep their message. */
export function describeFileError(error: unknown): string {
  return (error instanceof Error && 'code' in error && CAUSES.get(String(error.code))) || messageOf(error);
}
