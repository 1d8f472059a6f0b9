import { Buffer } from 'node:buffer';
import type { ProxySettings } from '../config/environment.js';
import { fetchThrough } from '../gitlab/proxy.js';
import { HOUR, MINUTE, SECOND } from '../model/time.js';

/** A webhook that answers later than this gets the message again, so it is generous. */
const PATIENCE = 10 * SECOND;
/** A channel that has failed is left alone for this long, so that it cannot hold up one task after another. */
export const REST = MINUTE;
const LONGEST_RETRY_AFTER = HOUR;
/** Only after these may the message have arrived. Others, such as a bad certificate, come before it is sent. */
const CUT_OFF = /^(?:no answer|ECONNRESET|EPIPE|ETIMEDOUT|HPE_\w+|UND_ERR_(?:SOCKET|HEADERS_TIMEOUT))$/;
const GATEWAY_TIMEOUT = 504;
const LONGEST_ANSWER = 16 * 1024 * 1024;

/** Its message holds no address and no token. */
export class ChatFailure extends Error {
  constructor(
    why: string,
    readonly facts: { fix: string; mayHaveArrived?: boolean; restMs?: number; timedOut?: boolean; code?: string },
  ) {
    super(why);
  }
}

export interface ChatRequest {
  /** What an error calls the other side, such as `the webhook`. */
  name: string;
  url: URL;
  headers: Record<string, string>;
  body: string;
  proxy: ProxySettings | undefined;
}

/** Posts once, and throws a `ChatFailure` unless the status is 2xx. The caller reads the answer, or cancels it. */
export async function postToChat({ name, url, headers, body, proxy }: ChatRequest): Promise<Response> {
  const signal = AbortSignal.timeout(PATIENCE);
  const fetch = await fetchThrough(proxy);
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal }).catch((error) => {
    const code = String(Reflect.get(Object(error instanceof Error && error.cause), 'code') ?? 'no answer');
    throw new ChatFailure(`${name} cannot be reached (${code})`, {
      fix: 'Check the address, and that the bot can reach it through your proxy and firewall.',
      mayHaveArrived: CUT_OFF.test(code),
      restMs: REST,
      timedOut: signal.aborted,
    });
  });
  if (response.ok) return response;
  const { status } = response;
  const reason = reasonIn(await textOf(response), url);
  const retryAfter = Number(response.headers.get('retry-after')) * SECOND || 0;
  throw new ChatFailure(`${name} answered ${status}${reason ? ` (${reason})` : ''}`, {
    fix: fixFor(status),
    mayHaveArrived: status === GATEWAY_TIMEOUT,
    // Any other fault may be this one message's, which must not keep the others waiting.
    restMs: status >= 500 || status === 429 ? Math.min(Math.max(REST, retryAfter), LONGEST_RETRY_AFTER) : 0,
  });
}

/** Empty if the answer breaks off, or has no end. */
export async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > LONGEST_ANSWER) return '';
    }
  } catch {
    return '';
  }
  return Buffer.concat(chunks).toString();
}

/** The service's name for the error. Its longer text may quote the address, so only a few plain words are taken. */
function reasonIn(answer: string, url: URL): string | undefined {
  const fields = [...answer.matchAll(/"(?:id|code|status|error|message)"\s*:\s*"([^"]*)"/g)].map(([, value]) => value);
  const secrets = `${url.pathname}${url.search}`.split(/[/?&=]/).filter((piece) => piece.length >= 8);
  return [answer.trim(), ...fields].find(
    (text = '') => /^[a-z_. ]{3,60}$/i.test(text) && !secrets.some((secret) => text.includes(secret)),
  );
}

function fixFor(status: number): string {
  if (status >= 500 || status === 429) return 'The service is down or busy. Try again later.';
  if (status < 400) return 'The bot follows no redirect. Use the final address.';
  if ([401, 403, 404, 405, 410].includes(status))
    return 'Check that the address is whole, that it still exists, and that it may post without signing in.';
  return 'Check that the address is whole and still exists. If the format is wrong, name the service in chat.services.';
}
