import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const SAVE_AS_UTF_8 = 'Save the file as UTF-8.';

/** A byte order mark decides the encoding, or else it is UTF-8. A stray byte becomes U+FFFD, and every line end LF. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
}

/** For a file that a person wrote, where a lost character would change a label or a pattern unnoticed. */
export function decodeValidText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  // UTF-16 without its mark reads as UTF-8 full of NULs. Valid UTF-8 may quote a log that has U+FFFD in it.
  const at = text.search(isUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
  if (at < 0) return text;
  throw new Error(`Line ${text.slice(0, at).split('\n').length} is not valid text. ${SAVE_AS_UTF_8}`);
}
