import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGunzip } from "node:zlib";
import { CanaryScan } from "./canary-scan.ts";

const CHUNK = 64 * 1024;
const GZIP = 0x1f8b;

async function scanFile(path: string, scan: CanaryScan): Promise<void> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4096), 0, 4096, 0);
    const gzipped = buffer.readUInt16BE() === GZIP;
    if (!gzipped && bytesRead < buffer.length) return scan.take(buffer.subarray(0, bytesRead + 1));
    const stream = file.createReadStream({ start: 0, highWaterMark: CHUNK, autoClose: false });
    const drain = async (chunks: AsyncIterable<Buffer>) => {
      for await (const chunk of chunks) scan.take(chunk);
    };
    // A crawler that was stopped leaves its last gzip member unfinished.
    if (gzipped)
      await pipeline(stream, createGunzip({ finishFlush: constants.Z_SYNC_FLUSH, chunkSize: CHUNK }), drain);
    else await drain(stream);
  } finally {
    await file.close();
  }
}

/** The wanted canaries in a file or folder. WARC is text around the pages, so it needs no parser. */
export async function scanPath(root: string, wanted: string[], skip: string): Promise<Set<string>> {
  const scan = new CanaryScan(wanted);
  const walk = async (folder: string): Promise<void> => {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && path !== skip) await walk(path);
      else if (entry.isFile()) await scanFile(path, scan);
    }
  };
  const found = await stat(root);
  if (found.isDirectory()) await walk(root);
  else if (found.isFile()) await scanFile(root, scan);
  return scan.found;
}
