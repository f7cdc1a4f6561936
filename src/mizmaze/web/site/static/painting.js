// @ts-check
// Turns an answer in SVG into a PNG, since Pillow has no wheel for browsers.
import { built } from "./built.js";
import { download } from "./parts.js";

/** @param {Response} response */
export async function painted(response) {
  const picture = new Image();
  const svg = await withFont(await response.text());
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));

  const { naturalWidth: width, naturalHeight: height } = picture;
  if (width * height > built.pixels) {
    const most = built.pixels.toLocaleString("en");
    const detail = `a picture's pixels may be at most ${most} here; choose a smaller size, or SVG`;
    return new Response(JSON.stringify({ detail }), { status: 413 });
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  const headers = new Headers(response.headers);
  const saved = String(headers.get("Content-Disposition"));
  headers.set("Content-Disposition", saved.replace(".svg", ".png"));
  headers.set("Content-Type", "image/png");
  return new Response(await canvas.convertToBlob(), { headers });
}

/**
 * An SVG that is drawn as a picture can use only a font that it holds.
 * @param {string} svg
 */
async function withFont(svg) {
  if (!svg.includes("<text ")) return svg;
  const font = await new Response(await download(new URL("./font/bold.ttf", import.meta.url))).arrayBuffer();
  const data = btoa(Array.from(new Uint8Array(font), (byte) => String.fromCharCode(byte)).join(""));
  const face = `font-family: FiraGO; font-weight: bold; src: url(data:font/ttf;base64,${data})`;
  return svg.replace("</svg>", `<style>@font-face { ${face} }</style></svg>`);
}
