import type { ReplySpec } from "../../model/scenario.ts";

const file = (type: string, body: string): ReplySpec => ({
  body,
  encoding: "base64",
  headers: { "Content-Type": type },
});

/** Small valid files, by extension: one pixel, one short text, a millisecond of silence, one blank page. */
export const SMALL = {
  png: file(
    "image/png",
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR42mNoAAAAggCB2kUIOwAAAABJRU5ErkJggg==",
  ),
  gif: file("image/gif", "R0lGODlhAQABAIAAAICAgAAAACwAAAAAAQABAAACAkQBADs="),
  jpg: file(
    "image/jpeg",
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAP//////////////////////////////////////////////////////////////////////////////////////wAALCAABAAEBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAAAP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AP//Z",
  ),
  zip: file(
    "application/zip",
    "UEsDBBQAAAAAAAAAIQAHoerdAgAAAAIAAAAFAAAAYS50eHRhClBLAQIUAxQAAAAAAAAAIQAHoerdAgAAAAIAAAAFAAAAAAAAAAAAAACAAQAAAABhLnR4dFBLBQYAAAAAAQABADMAAAAlAAAAAAA=",
  ),
  "tar.gz": file(
    "application/gzip",
    "H4sIAAAAAAACA+3NsQmFQBQEwBdbhRWIipz1XAvfEyzf00jMFT7OJLtssrkrW4ln9VWapjOre1bjpR97mocUbR8vWJeSf/Uyvik3AQAAAAAAAAAAwB/aAboafUEAKAAA",
  ),
  wav: file("audio/wav", "UklGRiwAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQgAAACAgICAgICAgA=="),
  pdf: file(
    "application/pdf",
    "JVBERi0xLjQKJeLjz9MKMSAwIG9iago8PC9UeXBlL0NhdGFsb2cvUGFnZXMgMiAwIFI+PgplbmRvYmoKMiAwIG9iago8PC9UeXBlL1BhZ2VzL0tpZHNbMyAwIFJdL0NvdW50IDE+PgplbmRvYmoKMyAwIG9iago8PC9UeXBlL1BhZ2UvUGFyZW50IDIgMCBSL01lZGlhQm94WzAgMCA3MiA3Ml0vUmVzb3VyY2VzPDw+Pj4+CmVuZG9iagp4cmVmCjAgNAowMDAwMDAwMDAwIDY1NTM1IGYgCjAwMDAwMDAwMTUgMDAwMDAgbiAKMDAwMDAwMDA2MCAwMDAwMCBuIAowMDAwMDAwMTExIDAwMDAwIG4gCnRyYWlsZXIKPDwvU2l6ZSA0L1Jvb3QgMSAwIFI+PgpzdGFydHhyZWYKMTg4CiUlRU9GCg==",
  ),
};

/** More than socket buffers can swallow, so that the log shows whether it was read. */
export const LARGE_BODY = { bytes: 2 ** 24, seconds: 20, sized: true };

/** Each header announces 16 MiB of samples or pixels, so the filler completes a valid file. */
export const LARGE = {
  wav: {
    ...file("audio/wav", "UklGRiQAAAFXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAE="),
    filler: LARGE_BODY,
  },
  bmp: {
    ...file("image/bmp", "Qk02AAABAAAAADYAAAAoAAAAAAgAAAAIAAABACAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAA"),
    filler: LARGE_BODY,
  },
};
