/** The browser's storage, which may be full or forbidden. The workbench works without it. */

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {Store} store @param {string} key */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`soapwort:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Store} store @param {string} key @param {unknown} value */
export function remember(store, key, value) {
  try {
    // An older value must not outlive a newer one that is too large to store.
    window[store].removeItem(`soapwort:${key}`);
    window[store].setItem(`soapwort:${key}`, JSON.stringify(value));
  } catch {}
}
