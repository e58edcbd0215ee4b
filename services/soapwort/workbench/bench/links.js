/** A link holds a page's input in its fragment, which browsers never send to a server. */

/** @param {string} page @param {Values} values */
export function writeLink(page, values) {
  const query = String(new URLSearchParams(values));
  return query ? `#${page}?${query}` : `#${page}`;
}

/** @param {string} hash @returns {{page: string, values: Values | null}} */
export function readLink(hash) {
  const [, page, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { page, values: query ? Object.fromEntries(new URLSearchParams(query)) : null };
}
