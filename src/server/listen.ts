import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listener {
  url: string;
  /** Requests that are under way get `graceMs` to finish. */
  close(graceMs?: number): Promise<void>;
}

export async function listen(handler: RequestListener, host: string, port: number): Promise<Listener> {
  const server = createServer(handler).listen(port, host);
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${address.port}`,
    async close(graceMs = 0): Promise<void> {
      server.close();
      const patience = setTimeout(() => server.closeAllConnections(), graceMs);
      await once(server, 'close');
      clearTimeout(patience);
    },
  };
}
