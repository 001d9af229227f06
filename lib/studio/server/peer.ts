import type { WebSocket } from 'ws';
import { isObject } from '../../core.js';

/** Room for a tree at the size limit, written as a JSON string. */
export const MAX_MESSAGE_BYTES = 24_000_000;

/** A page or a game. One that sends what it should not, or does not read what it is sent, is cut off; it will connect again. */
export class Peer<TIn, TOut> {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket, onMessage: (message: TIn) => void, onClose: () => void) {
    this.#socket = socket;
    socket.on('error', () => socket.terminate());
    socket.on('close', onClose);
    socket.on('message', (data) => {
      try {
        const message: unknown = JSON.parse(String(data));
        if (!isObject(message)) throw new TypeError('a message must be an object');
        onMessage(message as TIn);
      } catch {
        socket.close(1008, 'the message cannot be understood');
      }
    });
  }

  send(message: TOut): void {
    if (this.#socket.bufferedAmount > MAX_MESSAGE_BYTES) this.#socket.terminate();
    else this.#socket.send(JSON.stringify(message));
  }
}

export function textIn(value: unknown): string {
  if (typeof value !== 'string') throw new TypeError('a text is missing');
  return value;
}
