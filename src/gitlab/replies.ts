import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FormattedResponse } from '@gitbeaker/requester-utils';

/** Above the largest comparison that GitLab sends at its default limits on diffs. */
const MAX_REPLY = 100 * 2 ** 20;
/** A server that ignores `page` sends full pages for ever. */
const MAX_GUESSED_PAGES = 1000;

/** Joining more than this at the end would hold the event loop up, and take the memory twice. */
const MOST_JOINED = 2 ** 20;

/** All the bytes, or null once they have passed the limit. */
export async function bytesUpTo(limit: number, body: AsyncIterable<Uint8Array> | null): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let large: ArrayBuffer | undefined;
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > limit) return null;
    chunks.push(chunk);
    if (size <= MOST_JOINED) continue;
    large ??= new ArrayBuffer(0, { maxByteLength: limit });
    for (const each of chunks.splice(0)) {
      large.resize(large.byteLength + each.length);
      new Uint8Array(large).set(each, large.byteLength - each.length);
    }
    // A fast line delivers megabytes in one turn of the event loop.
    await nextTurn();
  }
  return large ? Buffer.from(large, 0, size) : Buffer.concat(chunks);
}

export async function jsonIn(response: Response): Promise<FormattedResponse['body']> {
  const bytes = await bytesUpTo(MAX_REPLY, response.body);
  if (!bytes) throw new Error(`the body is over ${MAX_REPLY / 2 ** 20} MB`);
  try {
    return bytes.length > 0 ? JSON.parse(bytes.toString()) : {};
  } catch {
    throw new Error('the body is not JSON');
  }
}

export async function explanationIn(response: Response): Promise<{ text: string; code: string | null }> {
  const body: unknown = await jsonIn(response).catch(() => null);
  if (!(body instanceof Object)) return { text: '', code: null };
  const explanation = ['message', 'error_description', 'error'].map((key) => Reflect.get(body, key)).find(Boolean);
  const code: unknown = Reflect.get(body, 'error_code');
  return {
    text: typeof explanation === 'string' ? explanation : (JSON.stringify(explanation) ?? ''),
    code: typeof code === 'string' ? code : null,
  };
}

/** The headers, with the `Link` to a list's next page put back where a proxy has taken it out. */
export function headersOf(url: URL, response: Response, body: unknown): Record<string, string> {
  const headers = Object.fromEntries(response.headers);
  if (!Array.isArray(body) || /rel="(?:next|first)"/.test(headers.link ?? '')) return headers;

  const page = Number(url.searchParams.get('page') ?? 1);
  const isFull = String(body.length) === url.searchParams.get('per_page');
  if (headers['x-next-page'] === undefined ? !isFull : !headers['x-next-page']) return headers;
  if (!headers['x-next-page'] && page >= MAX_GUESSED_PAGES) throw new Error('the list has no end');
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return { ...headers, link: `<${next}>; rel="next"` };
}
