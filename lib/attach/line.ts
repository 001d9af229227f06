/** What a browser's WebSocket and Node's library have in common. */
export interface Socket {
  readonly bufferedAmount: number;
  send(text: string): void;
  close(): void;
  terminate?(): void;
  addEventListener(type: 'open' | 'close' | 'error' | 'message', listener: (event: { data?: unknown }) => void): void;
}

export interface LineListener<TIn> {
  onOpen(): void;
  onMessage(message: TIn): void;
  onClose(): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/** Returns the function that cancels it. In Node, a timer must not keep a game from ending. */
export function later(action: () => void, milliseconds: number): () => void {
  const timer = setTimeout(action, milliseconds);
  timer.unref?.();
  return () => clearTimeout(timer);
}

/** The socket's address for a page or a game, from the address that the studio printed. */
export function socketAddressOf(address: string, role: 'page' | 'game'): string | undefined {
  const [, host, token] = /^\s*http:\/\/([^/?#\s]+)\/?\?token=(\w+)/.exec(address) ?? [];
  return token && `ws://${host}/${role}?token=${token}`;
}

/** A connection to the studio that is made again whenever it is lost. What is sent meanwhile goes nowhere. */
export class Line<TIn, TOut> {
  readonly #open: () => Socket;
  readonly #listener: LineListener<TIn>;
  #socket: Socket | undefined = undefined;
  #isOpen = false;
  #retryMs = FIRST_RETRY_MS;
  #cancelRetry: (() => void) | undefined = undefined;

  constructor(open: () => Socket, listener: LineListener<TIn>) {
    this.#open = open;
    this.#listener = listener;
    this.#connect();
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** How much has been sent, and has not left yet. */
  get backlog(): number {
    return this.#socket?.bufferedAmount ?? 0;
  }

  send(message: TOut): void {
    if (this.#isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /** Gives the connection up, and tries again later. */
  drop(): void {
    this.close();
    this.#cancelRetry = later(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  close(): void {
    const socket = this.#socket;
    const wasOpen = this.#isOpen;
    this.#cancelRetry?.();
    this.#socket = undefined;
    this.#isOpen = false;
    // A polite close would wait for what a stalled studio has not read.
    if (socket?.terminate) socket.terminate();
    else socket?.close();
    if (wasOpen) this.#listener.onClose();
  }

  #connect(): void {
    let socket: Socket;
    try {
      socket = this.#open();
    } catch {
      // A page's policy may forbid it.
      return void this.drop();
    }
    this.#socket = socket;
    const on = (type: Parameters<Socket['addEventListener']>[0], handle: (data: unknown) => void): void =>
      socket.addEventListener(type, ({ data }) => {
        try {
          if (this.#socket === socket) handle(data);
        } catch (error) {
          console.error('tickwood: the connection to the studio failed', error);
          this.drop();
        }
      });
    on('open', () => {
      this.#isOpen = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.#listener.onOpen();
    });
    on('message', (data) => this.#listener.onMessage(JSON.parse(String(data))));
    on('close', () => this.drop());
    on('error', () => this.drop());
  }
}
