import type { ProxySettings } from '../config/environment.js';

export type Fetch = (url: URL, init: RequestInit) => Promise<Response>;

/** Node 20's own fetch ignores the proxy variables. undici is loaded only where one is set. */
export async function fetchThrough(proxy: ProxySettings | undefined): Promise<Fetch> {
  if (!proxy) return (url, init) => fetch(url, init);
  const undici = await import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: proxy.url,
    httpsProxy: proxy.url,
    noProxy: proxy.except,
    // Plain HTTP goes as a plain request, since many proxies allow a tunnel to port 443 only.
    proxyTunnel: false,
  });
  // Node's types describe another version of the same library.
  return (url, init) =>
    (undici.fetch as unknown as (url: URL, init: object) => Promise<Response>)(url, { ...init, dispatcher });
}
