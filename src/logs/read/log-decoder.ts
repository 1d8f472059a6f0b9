import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { UnreadableLogError } from '../../model/errors.js';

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
    (controls > 4 && controls > sample.length * MAX_CONTROL_SHARE
      ? 'a binary file, or text that must be saved as UTF-8 first'
      : null);
  if (kind) throw new UnreadableLogError(`This is not a text log: it is ${kind}.`);
}

/** Decodes a log piece by piece, as `decodeText` does a whole file, and refuses one whose first piece is no text. */
export class LogDecoder {
  private decoder: InstanceType<typeof TextDecoder> | undefined;

  write(bytes: Uint8Array): string {
    if (this.decoder) return this.decoder.decode(bytes, { stream: true });
    this.decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
    const text = this.write(bytes);
    refuseBinary(text.slice(0, SAMPLE_BYTES));
    return text;
  }

  end(): string {
    return this.decoder?.decode() ?? '';
  }
}
