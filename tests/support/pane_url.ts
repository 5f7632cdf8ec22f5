import { Connection } from "../../src/client/connection.ts";

/** The page that Office would load from the bridge's manifest, but on its HTTP port. */
export async function paneUrl(port?: number, home?: string): Promise<string> {
  const connection = new Connection({ port, home });
  try {
    const [, page] = /https:\/\/localhost:\d+(\/taskpane\.html[^"]*)/.exec(
      await connection.getText("/manifest.xml"),
    )!;
    return `http://127.0.0.1:${connection.port}${page}`;
  } finally {
    connection.close();
  }
}
