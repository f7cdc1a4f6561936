// @ts-check
// A user's picture, as the browser decodes it.
import { Problem } from "./api.js";

/**
 * By way of an image, since not every browser makes a bitmap of an SVG.
 * @param {Blob} file
 */
export async function decode(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Problem("this browser cannot show that file as a picture; choose a PNG or a JPEG");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}

/** @param {string} svg A page that the library has drawn. */
export function decodeDrawing(svg) {
  return decode(new Blob([svg], { type: "image/svg+xml" }));
}

/**
 * Its pixels, with so many along the longer side.
 * @type {(image: HTMLImageElement, side: number) => ImageData}
 */
export function pixelsOf(image, side) {
  const sides = [image.width || side, image.height || side]; // An SVG need not have a size.
  const [width, height] = sides.map((each) => Math.ceil((each * side) / Math.max(...sides)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}

/**
 * A color to lay under it, against which what is opaque will show.
 * @param {HTMLImageElement} image
 */
export function groundFor(image) {
  const { data } = pixelsOf(image, 200);
  let lightness = 0;
  for (let i = 0; i < data.length; i += 4) lightness += (data[i + 1] - 160) * data[i + 3];
  return lightness > 0 ? "#222" : "#fff";
}
