import { distance, type Point } from '../geometry.js';
import { WIDTH } from './scene.js';

export interface Target {
  place(): Point;
  /** In the world's pixels. */
  readonly radius: number;
}

/** How far beside a character a click still hits it, in pixels of the screen. */
const SLACK = { mouse: 6, touch: 14 };

/** What the pointer is over. A click goes to whoever was there when the button went down, as fliers move on. */
export class Pointer<TTarget extends Target> {
  at: Point | undefined = undefined;
  readonly #targets: readonly TTarget[];
  #slack = 0;
  #pressed: { target: TTarget | undefined; at: Point } | undefined = undefined;

  constructor(
    canvas: HTMLCanvasElement,
    targets: readonly TTarget[],
    onClick: (target: TTarget | undefined, at: Point) => void,
  ) {
    this.#targets = targets;
    const follow = ({ offsetX, offsetY, pointerType }: PointerEvent): Point => {
      const scale = WIDTH / canvas.clientWidth;
      this.#slack = scale * (pointerType === 'mouse' ? SLACK.mouse : SLACK.touch);
      this.at = { x: offsetX * scale, y: offsetY * scale };
      return this.at;
    };
    canvas.addEventListener('pointermove', follow);
    canvas.addEventListener('pointerdown', (event) => {
      const at = follow(event);
      if (event.button === 0) this.#pressed = { at, target: this.#nearest() };
    });
    canvas.addEventListener('pointerup', () => {
      if (this.#pressed) onClick(this.#pressed.target, this.#pressed.at);
      this.#pressed = undefined;
    });
    canvas.addEventListener('pointerleave', () => {
      this.at = this.#pressed = undefined;
    });
  }

  get target(): TTarget | undefined {
    return this.#pressed ? this.#pressed.target : this.#nearest();
  }

  #nearest(): TTarget | undefined {
    let [best, least]: [TTarget | undefined, number] = [undefined, this.#slack];
    for (const target of this.#targets) {
      const away = this.at ? distance(this.at, target.place()) - target.radius : Infinity;
      if (away < least) [best, least] = [target, away];
    }
    return best;
  }
}
