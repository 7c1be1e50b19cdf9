/** Which release of the site these scripts belong to. */

export const RELEASE = new URL("..", import.meta.url).pathname.split("/")[2];

/** The address of data that must be of the same release as the scripts. @param {string} path */
export const versioned = (path) => `${path}?v=${RELEASE}`;
