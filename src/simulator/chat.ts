import express from 'express';
import type { Listener } from '../server/listen.js';
import { listen } from '../server/listen.js';

/** With `hang`, `reset` and 504 the message arrives, and the sender does not hear so. Other errors drop it. */
type Answer = number | 'hang' | 'reset';

/** An incoming webhook on loopback, which keeps what it is sent. */
export class SimulatedChat {
  readonly messages: { path: string; text: string }[] = [];
  /** Dropped messages included. */
  requests = 0;
  status: Answer = 200;
  headers: Record<string, string> = {};
  delayMs = 0;
  #listener: Listener | undefined;

  static async start(): Promise<SimulatedChat> {
    const chat = new SimulatedChat();
    const server = express().use(express.json(), (request, response) => {
      const { status, headers, delayMs } = chat;
      chat.requests++;
      if (typeof status === 'string' || status < 300 || status === 504)
        chat.messages.push({ path: request.path, text: String(request.body?.text) });
      if (status === 'reset') request.socket.destroy();
      else if (status !== 'hang') setTimeout(() => response.status(status).set(headers).send('ok'), delayMs);
    });
    chat.#listener = await listen(server, '127.0.0.1', 0);
    return chat;
  }

  get url(): string {
    return this.#listener?.url ?? '';
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }
}
