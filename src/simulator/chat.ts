import express, { type Response } from 'express';
import type { Listener } from '../server/listen.js';
import { listen } from '../server/listen.js';

/** An incoming webhook on loopback, which keeps what it is sent. */
export class SimulatedChat {
  readonly messages: { path: string; text: string }[] = [];
  /** A test replaces this to make messages slow or fail. */
  respond = (response: Response, keep: () => void): void => {
    keep();
    response.send('ok');
  };
  #listener: Listener | undefined;

  static async start(): Promise<SimulatedChat> {
    const chat = new SimulatedChat();
    const server = express().use(express.json(), ({ path, body }, response) =>
      chat.respond(response, () => chat.messages.push({ path, text: String(body?.text) })),
    );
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
