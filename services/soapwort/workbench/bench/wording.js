/**
 * The server's messages in the page's words: its controls, where the server names a request's fields.
 *
 * A phrase counts only where it begins or ends a message. A user's text is quoted, so it does neither.
 */

/**
 * The server's phrase, and the page's. `{key}` stands for the label of that key's control. On a page
 * that has no such control, the phrase is left out. The last part is a page that reads the text.
 * @type {[phrase: string, words: string, page?: string][]}
 */
const PHRASES = [
  ["state the syntax: textbook, course or practical", "choose one under {syntax}"],
  ["state the syntax: textbook or practical", "choose Textbook or Practical under {syntax}"],
  ["state the syntax: course or practical", "choose Course or Practical under {syntax}"],
  ["state the syntax jflap", "choose JFLAP under {syntax}"],
  [
    "state the syntax textbook to read it as books do",
    "choose Textbook under {syntax} to read it as books do",
  ],
  ["give the alphabet", "fill in {alphabet}"],
  ["use Combine or Complement", "draw an automaton for it"],
  ["keep JFLAP's reading with splitCommas false (--no-split-commas)", "tick {literal}"],
  [
    "to read every label as JFLAP does, set splitCommas false (--no-split-commas)",
    "tick {literal}",
  ],
  ["give the format jflap for a JFLAP file", "a JFLAP file begins with <?xml or <structure>"],
  ["give the format grammar for a regular one", "write its rules as in S -> aS | b"],
  ["give a regular grammar as a text. If it is a regex", "if it is a regex"],
  ["The Parser service reads other grammars", "The Parser page reads other grammars", "parser"],
  [
    "if this is a finite automaton, MatchWords (match-words) runs it",
    "if this is a finite automaton, it has a page of its own",
    "automata",
  ],
  [
    "the Automata service runs it with Translate (soapwort automata translate), and has ConvertTransducer, MinimizeTransducer, CompareTransducers, ExportTransducer and GradeTransducers",
    "",
    "transducer",
  ],
  ["the Turing service (soapwort turing) reads it", "", "turing"],

  ["set symbols", "choose under {symbols}"],
  ["set symbols to letters to keep them", "choose Letters under {symbols} to keep them"],
  ["set symbols to words", "choose Words under {symbols}"],
  [
    "set symbols to letters or to words for both, or leave it out",
    "try another choice under {symbols}",
  ],
  ["set start", "fill in {start}"],
  ["set start to one of them", "put one of them in {start}"],
  ["set format to ebnf or bnf", "choose EBNF or BNF under {format}"],
  ["set format to bnf", "choose BNF under {format}"],
  [
    "for rules with a colon, set format to yacc or ebnf",
    "for rules with a colon, choose yacc or EBNF under {format}",
  ],
  ["only Classify reads such grammars", "only the Parser page's tab “Methods” reads such grammars"],
  ["BuildTable shows the conflicts", "the Parser page's tab “Table” shows the conflicts"],
  [
    "parse it with earley; BuildTable shows the conflicts",
    "choose Earley under {method}; the tab “Table” shows the conflicts",
  ],
  [
    "Transform removes left recursion; lalr1 and earley take it as it is",
    "the tab “Transform” removes left recursion; LALR(1) and Earley take it as it is",
  ],
  [
    "remove the left recursion, or parse with lalr1",
    "the tab “Transform” removes the left recursion, and LALR(1) takes it as it is",
  ],
  ["parse it with lalr1", "choose LALR(1) under {method}"],
  ["only llk takes k", "only LL(k) takes k"],
  ["the ll1 table", "the LL(1) table"],
  ["the llk table", "the LL(k) table"],
  ["the lr0 table", "the LR(0) table"],
  ["the slr1 table", "the SLR(1) table"],
  ["the lalr1 table", "the LALR(1) table"],
  ["the lr1 table", "the LR(1) table"],
  ["see Tokenize's diagnostics", "see what the Lexer page says of it"],
  ["before it reached maxLength", "before it reached the longest sentences"],
  ["maxLength must be", "the length must be"],
  ["set ignoreKinds", "tick {ignoreKinds}"],

  ["choose with acceptBy (--accept-by)", "choose under {acceptBy}"],
  [
    "give it with the request, as acceptBy or --accept-by",
    "delete it, and choose under {acceptBy}",
  ],
  ["for none (initialStack)", "for none"],
  ["MatchWords runs any machine", "the tab “Run” takes any machine"],
  [
    "to accept by halting, set acceptBy (--accept-by)",
    "to accept by halting, choose that under {acceptBy}",
  ],
  ["(maxSteps)", "(see {maxSteps})"],
  [
    "choose a window with traceFrom and traceSteps (--trace-from, --trace-steps)",
    "choose the part to see with {traceFrom}",
  ],
  ["to compare those, set by to tape (--by tape)", "to compare those, choose the tape under {by}"],
  [
    "to mark by the tape that it leaves, set by to tape (--by tape)",
    "to mark by the tape that it leaves, choose that under {by}",
  ],
  ["leave words, alphabet and maxLength out", "give no others"],
  ["check alphabet, maxLength and acceptBy", "check the alphabet, the length and how it accepts"],
  ["a lower maxLength or a higher maxSteps", "shorter ones or more steps"],
  ["give them, as in --alphabet", "give them: the symbols, such as"],

  ["for 20 decimals, begin with scale = 20;", "for more decimals, fill in {scale}"],
  ["set directed", "choose under {direction}"],
  ["set the format to matrix", "choose Matrix under {format}"],
  ["set the format to matrix or edges", "choose Matrix or Edges under {format}"],
  ["set the format to edges for a weight", "choose Edges under {format} for a weight"],
  [
    "set the format to edges, which takes every name as it is written",
    "choose Edges under {format}, which takes every name as it is written",
  ],
  [
    "set the format to counted for counts, or to edges for an edge or a node",
    "under {format}, choose Counted for counts, or Edges for an edge or a node",
  ],
  [
    "give arrivals in a column and contextSwitch as a field",
    "give arrivals in a column, fill in {contextSwitch}",
  ],
  ["give it as a field", "use the setting's own box"],
  ["give pnml as the format", "only PNML can be read"],
];
const NO_WHOLE_NUMBER =
  /^the request does not fit the WSDL: Element '\{.*?\}(\w+)': '(.*)' .* 'xs:(?:int|long)'\.$/;
const LIMIT = / \(the limit '(\w+)'\)$/;
// One phrase may end another.
PHRASES.sort(([one], [other]) => other.length - one.length);

/** @param {string} text @param {Map<string, string>} labels By each control's key. */
export function inPageWords(text, labels) {
  const [, field, number] = NO_WHOLE_NUMBER.exec(text) ?? [];
  if (field && labels.has(field)) {
    return `“${labels.get(field)}” takes a whole number that is not too large, and not ${number}`;
  }
  let said = text.replace(LIMIT, "");
  const ending = PHRASES.find(([phrase]) => ` ${said}`.endsWith(` ${phrase}`));
  if (ending) {
    const [before, words] = [said.slice(0, -ending[0].length), labelled(ending[1], labels)];
    said = words ? before + words : before.replace(/[,;]?( or,?)? $/, "");
  }
  const opening = PHRASES.find(([phrase]) => said.startsWith(phrase));
  if (!opening) return said;
  const [words, after] = [labelled(opening[1], labels), said.slice(opening[0].length)];
  return words ? words + after : after.replace(/^[,;]? (or )?/, "");
}

/**
 * Rewords what a reply or a fault says to people, and what each of its grades or verdicts says.
 * @param {Fields} reply @param {Map<string, string>} labels
 */
export function reword(reply, labels) {
  const { grades = [], verdicts = [] } = reply;
  for (const part of [reply, grades, verdicts].flat()) {
    if (typeof part?.reason === "string") part.reason = inPageWords(part.reason, labels);
    for (const each of part?.diagnostics ?? []) {
      each.page = PHRASES.find(([phrase]) => each.hint?.endsWith(phrase))?.[2];
      each.limit = LIMIT.exec(each.message)?.[1];
      each.message = inPageWords(each.message, labels);
      each.hint &&= inPageWords(each.hint, labels);
    }
  }
}

/** Empty if the page lacks the control. @param {string} words @param {Map<string, string>} labels */
function labelled(words, labels) {
  const [before, key, after] = words.split(/[{}]/);
  if (!key) return words;
  return labels.has(key) ? `${before}“${labels.get(key)}”${after}` : "";
}
