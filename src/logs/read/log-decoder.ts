import { type StreamDecoder, streamDecoder, unicodeEncodingOf } from '../../config/decode-text.js';
import { UnreadableLogError } from '../../model/errors.js';

/** Enough to tell UTF-16 from UTF-8. The detector's time grows with it. */
export const ENCODING_SAMPLE_BYTES = 128;
const SAMPLE_BYTES = 8192;
/** Logs do hold stray control bytes. Compressed data and executables have a tenth or more. */
const MAX_CONTROL_SHARE = 0.06;
const BINARY_SIGNATURES: [RegExp, string][] = [
  [/^PK\x03\x04/, 'a zip archive; unpack it first'],
  [/^(?:BZh\d1AY|\ufffd7zXZ|\(\ufffd\/\ufffd)/, 'compressed with something other than gzip; unpack it first'],
  [/^(?:\ufffdPNG|%PDF-|\x7fELF|GIF8[79]a)/, 'a binary file'],
];

function refuseBinary(sample: string): void {
  const controls = sample.match(/[\x00-\x06\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  const kind =
    BINARY_SIGNATURES.find(([signature]) => signature.test(sample))?.[1] ??
    (controls > 4 && controls > sample.length * MAX_CONTROL_SHARE ? 'a binary file' : null);
  if (kind) throw new UnreadableLogError(`This is not a text log: it is ${kind}.`);
}

/** UTF-8, valid or not, or UTF-16 with or without a byte order mark. */
export function encodingOfLog(start: Uint8Array): string {
  return unicodeEncodingOf(start.subarray(0, ENCODING_SAMPLE_BYTES));
}

/** Decodes a log piece by piece, and refuses one whose first piece is no text. */
export class LogDecoder {
  private decoder: StreamDecoder | undefined;

  write(bytes: Buffer, encoding: string): string {
    if (this.decoder) return this.decoder.write(bytes);
    this.decoder = streamDecoder(encoding);
    const text = this.decoder.write(bytes);
    refuseBinary(text.slice(0, SAMPLE_BYTES));
    return text;
  }

  end(): string {
    return this.decoder?.end() ?? '';
  }
}
