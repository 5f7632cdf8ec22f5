import { LIMITS } from "./limits.ts";

const [QUOTE, COMMA, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'",[\\]{}'].map((
  mark,
) => mark.charCodeAt(0));

/**
 * Says which limit a JSON text passes, if any. Parsing and validating cost by the value, not by the byte, so a
 * text within the size limit could otherwise take gigabytes. `mostEntries` bounds an object's members and a
 * list's items other than lists.
 */
export function excessIn(json: string, mostEntries: number = LIMITS.jsonEntries): string | undefined {
  const outer: number[] = [];
  let [values, entries] = [0, 0];
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) {
      for (let inner; ++at < json.length && (inner = json.charCodeAt(at)) !== QUOTE;) {
        if (inner === BACKSLASH) at++;
      }
    } else if (code === COMMA) {
      if (++entries >= mostEntries) return `has a list or object of over ${mostEntries} entries`;
      if (++values > LIMITS.jsonValues) break;
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (outer.push(code === OPEN_LIST ? entries - 1 : entries) > LIMITS.jsonDepth) {
        return `is nested over ${LIMITS.jsonDepth} deep`;
      }
      entries = 0;
      if (++values > LIMITS.jsonValues) break;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) entries = outer.pop() ?? 0;
  }
  return values > LIMITS.jsonValues ? `has over ${LIMITS.jsonValues} values` : undefined;
}
