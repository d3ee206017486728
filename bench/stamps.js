// Preloaded into the reference crawler: sends, with each request, the time at which it is written to its socket.
// It borrows Keep-Alive, as the log keeps the values of standard headers only.
import { Socket } from "node:net";

const { _writeGeneric: write } = Socket.prototype;
const stamp = (text) =>
  text.replace("\r\n", `\r\nKeep-Alive: ${Number(process.hrtime.bigint() / 1000n) / 1000}\r\n`);
const stamped = (chunk) => (typeof chunk === "string" && chunk.startsWith("GET /") ? stamp(chunk) : chunk);

Socket.prototype._writeGeneric = function (many, data, ...rest) {
  if (this.connecting) return write.call(this, many, data, ...rest);
  if (many) data[0].chunk = stamped(data[0].chunk);
  return write.call(this, many, many ? data : stamped(data), ...rest);
};
