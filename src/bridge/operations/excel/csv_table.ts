import { analyse } from "chardet";
import buffer from "node:buffer";
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { BridgeError, UNCHANGED } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { quote } from "../../../protocol/text.ts";

export interface CsvTable {
  /** Parses the file anew each time, since its fields as strings take many times its size. */
  eachRow(visit: (fields: string[], row: number) => void): void;
  delimiter: string;
  encoding: string;
}

/** In order of preference: a comma that ties with another is more likely a decimal mark. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE = { bytes: 200_000, rows: 200 };

export function refuse(reason: string): BridgeError {
  return new BridgeError("invalid_argument", `${reason} ${UNCHANGED}`);
}

function detectEncoding(bytes: Uint8Array): string {
  if (buffer.isUtf8(bytes) && !bytes.subarray(0, SAMPLE.bytes).includes(0)) return "utf-8";
  const sample = bytes.subarray(Math.max(0, (bytes.findIndex((byte) => byte > 127) - 1000) & ~1)).subarray(
    0,
    SAMPLE.bytes,
  );
  const guesses = analyse(sample);
  // On a few accents the Latin encodings score about alike, and the Western one is by far the most common.
  const western = guesses.find(({ name }) => /^(ISO-8859-1|windows-1252)$/.test(name));
  const [best] = guesses;
  if (best && best.confidence > (western?.confidence ?? 0) + 15) return best.name.toLowerCase();
  return sample.includes(0) ? `utf-16${sample[0] === 0 ? "be" : "le"}` : "windows-1252";
}

function decode(bytes: Uint8Array, encoding: string): string {
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refuse(`The file cannot be read as ${quote(encoding)}. Give its encoding.`);
  }
  if (text.includes("\0")) throw refuse("The file is not text. Save it as CSV, or give its encoding.");
  return text;
}

/** The one that cuts the most rows into the same number of fields. Papa's own guess is misled by titles. */
function detectDelimiter(text: string): string {
  const sample = text.slice(0, SAMPLE.bytes);
  // One column of numbers with decimal commas, under its header.
  if (
    /^[^,;\t|\n]*\p{L}[^,;\t|\n]*(\n+-?[\d.]+(,\d+)?)+\n*$/u.test(sample.split("\n", SAMPLE.rows).join("\n"))
  ) return ";";
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, { delimiter, preview: SAMPLE.rows, skipEmptyLines: true });
    const widths = Map.groupBy(data.filter(({ length }) => length > 1), ({ length }) => length);
    const agreeing = Math.max(0, ...[...widths.values()].map(({ length }) => length));
    return agreeing >= data.length / 4 ? agreeing : 0;
  });
  const best = Math.max(...scores);
  return best === 0 ? "," : DELIMITERS[scores.indexOf(best)]!;
}

/** A file typed by hand has a space after every separator that no quote or line end follows. It is no part of the field. */
function withoutPadding(text: string, delimiter: string): string {
  const outsideQuotes = text.slice(0, SAMPLE.bytes).replace(/"[^"]*"/g, '""');
  if (new RegExp(`[${delimiter}][^ "\\n]`).test(outsideQuotes)) return text;
  if (!outsideQuotes.includes(`${delimiter} `)) return text;
  return text.replace(
    new RegExp(`(?<=^|[\\n${delimiter}] ?)"(?:[^"]|"")*"|(?<=[${delimiter}]) `, "g"),
    (found) => found.trim(),
  );
}

/** A CSV file's fields, as text. */
export function readTable(bytes: Uint8Array, given: { encoding?: string; delimiter?: string }): CsvTable {
  const encoding = given.encoding ?? detectEncoding(bytes);
  // Line ends are made alike, as files mix them and a cell's line break is a bare line feed.
  let text = decode(bytes, encoding).replace(/\r+\n?/g, "\n");
  const [hint = "", hinted] = /^"?sep=(.)"?\n/.exec(text) ?? [];
  text = text.slice(hint.length);
  const delimiter = given.delimiter ?? hinted ?? detectDelimiter(text);
  if (!given.delimiter && !hinted) text = withoutPadding(text, delimiter);
  const eachRow: CsvTable["eachRow"] = (visit) => {
    let [row, cells] = [0, 0];
    Papa.parse<string[]>(text, {
      delimiter,
      newline: "\n",
      step({ data, errors: [error] }) {
        if (error) {
          throw refuse(
            `Row ${row + 1} is malformed: ${error.message}. Correct its quotes, or give delimiter.`,
          );
        }
        if ((cells += data.length) > LIMITS.cellsPerWrite + 1) {
          throw new BridgeError(
            "too_large",
            `The file has over ${LIMITS.cellsPerWrite} cells. ${UNCHANGED} Split it.`,
          );
        }
        visit(data, row++);
      },
    });
  };
  return { eachRow, delimiter, encoding };
}
