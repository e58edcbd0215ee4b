/** A look for each kind of token. Few colours can be told apart, so fills and edges vary too. */

const COLOURS = 8;
const FILLS = ["tinted", "solid", "striped"];
const EDGES = ["plain", "boxed", "underlined", "overlined"];

/**
 * Gives the classes for a kind of a lexer. A kind keeps its look while the lexer does, whatever
 * other kinds come and go in the text.
 * @returns {(lexer: string, kind: string) => string}
 */
export function looks() {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  let current = "";
  return (lexer, kind) => {
    if (lexer !== current) numbers.clear();
    current = lexer;
    const number = numbers.get(kind) ?? numbers.size;
    numbers.set(kind, number);
    const round = Math.floor(number / COLOURS);
    // The two counts have no common factor, so twelve rounds meet every pair of fill and edge.
    const shape = `${FILLS[round % FILLS.length]} ${EDGES[round % EDGES.length]}`;
    return `token colour-${number % COLOURS} ${shape}`;
  };
}
