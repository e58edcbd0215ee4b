/** Sending a lexer. */

/** A single word names a built-in lexer. @param {string} text */
export function lexerOf(text) {
  return /^\s*\w+\s*$/.test(text) ? { builtin: text.trim() } : { text };
}
