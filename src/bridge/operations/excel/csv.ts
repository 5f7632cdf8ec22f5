import { Buffer } from "node:buffer";
import type { DataOf } from "../../../catalog/define.ts";
import type { fileOperations } from "../../../catalog/excel/files.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { askPane, assertOffered, sendAhead } from "../../exchange.ts";
import { readUserFile, writeUserFile } from "../../user_files.ts";
import { type Handler, relay, takeTurn } from "../handler.ts";

type Operations = typeof fileOperations;

const CHUNK_CHARACTERS = 250_000;
const EXTENSIONS = [".csv", ".tsv", ".txt"];

export const importCsv: Handler<Operations["import_csv"]> = async ({ path, ...args }, call) => {
  assertOffered(call.bind(), call.operation!);
  await takeTurn(call);
  const [{ readTable, refuse }, { readValues }] = await Promise.all([
    import("./csv_table.ts"),
    import("./csv_values.ts"),
  ]);
  const rules = {
    extensions: EXTENSIONS,
    home: call.bridge.options.home.folder,
    mostBytes: LIMITS.importBytes,
  };
  const table = readTable(await readUserFile(path, rules), args);
  // Nothing is sent until the whole file has been read without fault.
  const chunks: string[] = [];
  let [lines, size]: [string[], number] = [[], 0];
  const rows = readValues(table, args, (row) => {
    lines.push(JSON.stringify(row));
    if ((size += lines.at(-1)!.length) < CHUNK_CHARACTERS) return;
    chunks.push(`[${lines}]`);
    [lines, size] = [[], 0];
  });
  if (rows === 0) throw refuse("The file has no rows to import.");
  const facts = { rows, delimiter: table.delimiter, encoding: table.encoding };
  chunks.push(`[${lines}]`);
  await sendAhead(call, chunks);
  return { ...await askPane(call, args) as DataOf<Operations["import_csv"]>, ...facts };
};

export const exportCsv: Handler<Operations["export_csv"]> = async (
  { path, overwrite, bom, ...args },
  call,
) => {
  const data = { path, bytes: 0, address: "", rows: 0 };
  const delimiter = args.delimiter ?? (/\.tsv$/i.test(path) ? "\t" : ",");
  await writeUserFile(
    path,
    { extensions: EXTENSIONS, overwrite, home: call.bridge.options.home.folder },
    async (write) => {
      const add = (chunk: Buffer): Promise<void> => {
        data.bytes += chunk.length;
        return write(chunk);
      };
      if (bom) await add(Buffer.from("\ufeff"));
      const written = await relay({ ...args, delimiter }, call, {
        onFileChunk: (base64) => add(Buffer.from(base64, "base64")),
      });
      Object.assign(data, written);
    },
  );
  return data;
};
