import express from 'express';
import type { Listener } from '../../server/listen.js';
import { listen } from '../../server/listen.js';
/** An incoming webhook on loopback, which keeps what it is sent. */
export class SimulatedChat {
  readonly messages: { path: string; text: string }[] = [];
  /** How it answers. With 429 the message is dropped; otherwise it has arrived, even if no answer does. */
  status: number | 'hang' = 200;
  #listener: Listener | undefined;

  static async start(): Promise<SimulatedChat> {
    const chat = new SimulatedChat();
    const server = express().use(express.json(), (request, response) => {
      if (chat.status !== 429) chat.messages.push({ path: request.path, text: String(request.body?.text) });
      if (chat.status !== 'hang') response.status(chat.status).send('ok');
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
