import { StringDecoder } from 'node:string_decoder';
import { UnreadableLogError } from '../../model/errors.js';

const SAMPLE_BYTES = 8192;
/** Logs do hold stray control bytes. Compressed data and executables have a tenth or more. */
const MAX_CONTROL_SHARE = 0.06;
const BINARY_SIGNATURES: [RegExp, string][] = [
  [/^PK\x03\x04/, 'a zip archive; unpack it first'],
  [/^(?:BZh\d1AY|\ufffd7zXZ|\(\ufffd\/\ufffd)/, 'compressed with something other than gzip; unpack it first'],
  [/^(?:\ufffdPNG|%PDF-|\x7fELF|GIF8[79]a)/, 'a binary file'],
];

interface Decoder {
  write(bytes: Buffer): string;
  end(): string;
}

function decoderFor(start: Buffer): Decoder {
  const sample = start.subarray(0, 512);
  const zerosAt = (parity: number) => sample.filter((byte, i) => byte === 0 && i % 2 === parity).length / sample.length;
  const bom = start.length >= 2 ? start.readUInt16BE() : 0;
  if (bom === 0xfffe || (zerosAt(1) > 0.4 && zerosAt(0) < 0.05)) return new StringDecoder('utf16le');
  if (bom !== 0xfeff && !(zerosAt(0) > 0.4 && zerosAt(1) < 0.05)) return new StringDecoder('utf8');
  const bigEndian = new TextDecoder('utf-16be');
  return { write: (bytes) => bigEndian.decode(bytes, { stream: true }), end: () => bigEndian.decode() };
}

function refuseBinary(sample: string): void {
  const controls = sample.match(/[\x00-\x06\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  const kind =
    BINARY_SIGNATURES.find(([signature]) => signature.test(sample))?.[1] ??
    (controls > 4 && controls > sample.length * MAX_CONTROL_SHARE ? 'a binary file' : null);
  if (kind) throw new UnreadableLogError(`This is not a text log: it is ${kind}.`);
}

/** Decodes UTF-8, valid or not, and UTF-16 with or without a byte order mark. The first piece decides which. */
export class LogDecoder {
  private decoder: Decoder | undefined;

  write(bytes: Buffer): string {
    if (this.decoder) return this.decoder.write(bytes);
    this.decoder = decoderFor(bytes);
    const text = this.decoder.write(bytes);
    refuseBinary(text.slice(0, SAMPLE_BYTES));
    return text;
  }

  end(): string {
    return this.decoder?.end() ?? '';
  }
}
