import { Buffer } from "node:buffer";
import { extname } from "node:path";
import type { documentOperations, ExportRequest } from "../../catalog/documents.ts";
import { BridgeError } from "../../protocol/errors.ts";
import { writeUserFile } from "../user_files.ts";
import { type Handler, relay } from "./handler.ts";

const SIGNATURES = { native: "PK", pdf: "%PDF" };

export const exportFile: Handler<typeof documentOperations.export_file> = async (
  { path, overwrite },
  call,
) => {
  const { document } = call.bind();
  const request: ExportRequest = { format: extname(path).toLowerCase() === ".pdf" ? "pdf" : "native" };
  const rules = {
    extensions: [document.extension, ".pdf"],
    overwrite,
    home: call.bridge.options.home.folder,
  };
  let bytes = 0;
  await writeUserFile(path, rules, async (write) => {
    let start = "";
    await relay(request, call, {
      onFileChunk(base64) {
        const chunk = Buffer.from(base64, "base64");
        if (start.length < 4) start += chunk.toString("latin1", 0, 4);
        bytes += chunk.length;
        return write(chunk);
      },
    });
    if (start.startsWith(SIGNATURES[request.format])) return;
    throw new BridgeError(
      "host_operation",
      `Office reported success but gave ${bytes === 0 ? "an empty file" : "another kind of file"}. ` +
        "No file was written. Use Office's own Save a Copy or Export.",
    );
  });
  return { path, bytes };
};
