// What is really on a page's screen.

export const painted = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Takes a screenshot, and gives the page `pixelsIn(box)`, which lists a box's pixels as `[red, green, blue]`. */
export async function capture(page) {
  await painted(page);
  const png = Buffer.from(await page.screenshot()).toString('base64');
  await page.evaluate(async (encoded) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
    pen.drawImage(image, 0, 0);
    window.pixelsIn = ({ x, y, width, height }) => {
      const { data } = pen.getImageData(x, y, Math.max(1, width), Math.max(1, height));
      return Array.from({ length: data.length / 4 }, (_, index) => [...data.slice(4 * index, 4 * index + 3)]);
    };
  }, png);
}

/** The texts in `selector` that are on screen, each with its contrast against the pixels behind it. */
export async function contrastsIn(page, selector) {
  await capture(page);
  return page.evaluate((within) => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const luminanceOf = (...layers) => {
      for (pen.fillStyle of layers) pen.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) =>
        byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return [...document.querySelectorAll(`${within} *`)].flatMap((element) => {
      const box = element.getBoundingClientRect();
      const isOnTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === element;
      if (element.children.length || !element.textContent.trim() || !isOnTop) return [];
      const pixels = Object.values(Object.groupBy(pixelsIn(box), String)).sort(
        (one, other) => other.length - one.length,
      );
      const behind = `rgb(${pixels[0][0]})`;
      const { color, opacity } = getComputedStyle(element);
      const both = [
        luminanceOf(behind),
        luminanceOf(behind, `color-mix(in srgb, ${color} ${100 * opacity}%, transparent)`),
      ];
      return [[element.textContent, Math.max(...both) / Math.min(...both)]];
    });
  }, selector);
}
