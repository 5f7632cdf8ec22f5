import { messageOf } from "../../../../src/protocol/errors.ts";
import { invalid } from "./actions.ts";

// JavaScript's engine backtracks, so `(a+)+$` can hold a pane for hours, and nothing can interrupt it. Here the
// engine only tests single characters and positions, and all paths through the pattern advance together.

interface Node {
  /** Tested where the text is. Without one, the node is a fork. */
  test?: RegExp;
  consumes?: boolean;
  next: Node[];
  /** The last step at which it was reached. */
  seen?: number;
}

/** Builds a piece of the pattern in front of what follows it. */
type Piece = (then: Node) => Node;

const MOST_NODES = 2000;
const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{.*?\}|u[dD][89abAB]..\\u[dD][c-fC-F]..|u\w{4}|x\w\w|c[a-zA-Z]|.)|\(\?(?:<?[=!]|<.*?>|.)|(?:[*+?]|\{\d+,?\d*\})\??|./gsu;
const REPEATS: Record<string, string> = { "*": "0,", "+": "1,", "?": "0,1" };

function flagsFor(pattern: string): string {
  let reason: unknown;
  for (const flags of ["iu", "i"]) {
    try {
      return new RegExp(pattern, flags).flags;
    } catch (error) {
      reason = error;
    }
  }
  throw invalid(`${messageOf(reason)}. Correct query, or leave out use_regex.`);
}

function compile(pattern: string, end: Node): Node {
  const flags = `${flagsFor(pattern)}y`;
  const tokens = [...pattern.match(TOKEN)!];
  let nodes = 0;
  const counted = (node: Node): Node => {
    if (++nodes > MOST_NODES) throw invalid("That regular expression repeats too much. Use smaller counts.");
    return node;
  };

  function repeated(piece: Piece): Piece {
    const bounds = REPEATS[tokens[0]?.[0] ?? ""] ?? /^\{([\d,]+)/.exec(tokens[0] ?? "")?.[1];
    if (bounds === undefined) return piece;
    tokens.shift();
    const [least, most = least] = bounds.split(",") as [string, string?];
    return (then) => {
      let start = then;
      if (most === "") {
        start = counted({ next: [then] });
        start.next.push(piece(start));
      }
      for (let n = Number(least); n < Number(most); n++) start = counted({ next: [then, piece(start)] });
      for (let n = 0; n < Number(least); n++) start = piece(start);
      return start;
    };
  }

  function alternatives(): Piece {
    const branches: Piece[][] = [[]];
    for (let token; (token = tokens.shift()) !== undefined && token !== ")";) {
      if (/^(\\[1-9k]|\(\?(<?[=!]|[^:<])$)/.test(token)) {
        throw invalid("Look-around, back-references and inline flags are not supported. Simplify query.");
      }
      if (token === "|") branches.push([]);
      else if (token[0] === "(") branches.at(-1)!.push(repeated(alternatives()));
      else {
        const atom = { test: new RegExp(token, flags), consumes: !/^([$^]|\\b)$/i.test(token) };
        branches.at(-1)!.push(repeated((then) => counted({ ...atom, next: [then] })));
      }
    }
    return (then) =>
      counted({ next: branches.map((pieces) => pieces.reduceRight((next, piece) => piece(next), then)) });
  }

  return alternatives()(end);
}

/** Whether a text has a match, in any letter case, in time proportional to its length. */
export function linearMatcher(pattern: string): (text: string) => boolean {
  const end: Node = { next: [] };
  const start = compile(pattern, end);
  let step = 0;
  return (text) => {
    let paths: Node[] = [];
    for (let at = 0; at <= text.length; at += text.codePointAt(at)! > 0xffff ? 2 : 1) {
      const pending = [start, ...paths];
      paths = [];
      step++;
      for (let node; (node = pending.pop());) {
        if (node === end) return true;
        if (node.seen === step) continue;
        node.seen = step;
        if (node.test) node.test.lastIndex = at;
        if (node.test?.test(text) !== false) (node.consumes ? paths : pending).push(...node.next);
      }
    }
    return false;
  };
}
