// @ts-check
// What `mizmaze site` knows of the files that it wrote.

/**
 * @type {{
 *   parts: Record<string, {path: string, size: number}>,
 *   lock: object,
 *   answers: Record<string, string>,
 *   firstSeed: string,
 *   pixels: number,
 *   elsewhere: {formats: string[], readsPictures: boolean, note: string},
 * }}
 */
export const built = JSON.parse("BUILT");

/** @param {string} path One from the site's top folder. */
export const located = (path) => new URL(`../${path}`, import.meta.url).href;
