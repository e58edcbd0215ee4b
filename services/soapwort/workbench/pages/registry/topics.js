/** What each of this server's services is about, in the words of the menu and of a course. */

/** By the name under which the registry lists the service. @type {Values} */
const TOPICS = {
  Assignment: "assignments sheets homework questions",
  Automata: `finite automata automaton DFA NFA regex regular expressions languages minimisation
    minimization subset construction transducers Mealy and Moore machines JFLAP`,
  Calculator: "calculator arithmetic bc numbers",
  Exercises: "exercises marking derivations traces pumping lemma",
  Graph: `graphs depth breadth first search DFS BFS topological order components bridges
    shortest paths planarity`,
  Lexer: "lexers lexical analysis scanners tokens flex",
  MiniJaJa: "MiniJaJa JajaCode compilers test interpreters debuggers programs",
  Parser: `parsers parsing context-free grammars CFG EBNF BNF yacc bison FIRST and FOLLOW sets
    LL(1) LR(0) SLR LALR Earley CYK Chomsky Greibach normal forms ambiguity`,
  Petri: "Petri nets PNML markings reachability deadlocks",
  Pushdown: "pushdown automata automaton PDA stack machines JFLAP",
  Quilt: "quilts",
  Scheduler: "schedulers scheduling processes round robin Gantt charts",
  Semaphores: "semaphores concurrency deadlocks mutual exclusion",
  StateMachine: "state machines UML Umple statecharts diagrams",
  Turing: "Turing machines tapes JFLAP",
};

/** The services that have, for every word of the search, a topic that begins with it. @param {string} search */
export function servicesAbout(search) {
  const wanted = stemsOf(search);
  const covers = (/** @type {string[]} */ topics) =>
    wanted.every((word) => topics.some((topic) => topic.startsWith(word)));
  return wanted.length ? Object.keys(TOPICS).filter((name) => covers(stemsOf(TOPICS[name]))) : [];
}

/** Its words, without the s of a plural. @param {string} text */
function stemsOf(text) {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=...)s$/, ""));
}
