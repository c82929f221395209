import type { Reader } from "./reader";
import { type CharSet, children, DIGIT, type Node, type Pattern, WORD } from "./syntax";

type Source = Pick<Reader, "fail"> & Pick<Pattern, "words">;

/** Beside a word character, `\<` and `\>` mean `\b`, which every engine has. Elsewhere they do not. */
export function checkEdges(
  parser: Source,
  node: Node,
  wordBefore: boolean,
  wordAfter: boolean,
): void {
  if (node.type === "boundary" && node.edge && !(node.edge === "start" ? wordAfter : wordBefore)) {
    parser.fail("\\< and \\> are supported only next to a word character; use \\b");
  }
  const nodes = children(node);
  for (const [index, child] of nodes.entries()) {
    if (node.type !== "sequence") {
      const same = node.type === "choice";
      checkEdges(parser, child, same && wordBefore, same && wordAfter);
      continue;
    }
    const [before, after] = [nodes[index - 1], nodes[index + 1]];
    checkEdges(
      parser,
      child,
      before ? edgeIsWord(parser, before, -1) : wordBefore,
      after ? edgeIsWord(parser, after, 0) : wordAfter,
    );
  }
}

function edgeIsWord(parser: Source, node: Node, end: 0 | -1): boolean {
  if (!parser.words) return false;
  if (node.type === "char") return isWord(node.set, parser.words === "unicode");
  if (node.type === "repeat") return node.min > 0 && edgeIsWord(parser, node.node, end);
  if (node.type === "choice") return node.nodes.every((each) => edgeIsWord(parser, each, end));
  const edge = children(node).at(end);
  return edge !== undefined && edgeIsWord(parser, edge, end);
}

function isWord(set: CharSet, unicode: boolean): boolean {
  if (set.type === "union") return set.sets.every((part) => isWord(part, unicode));
  if (set.type === "intersection") return set.sets.some((part) => isWord(part, unicode));
  if (set.type !== "range") return unicode && (set === WORD || set === DIGIT);
  const [first, last] = set.range;
  if (last - first > 0xff) return false;
  const members = Array.from({ length: last - first + 1 }, (_, step) => first + step);
  return (unicode ? /^[\p{L}\w]+$/u : /^\w+$/).test(String.fromCodePoint(...members));
}
