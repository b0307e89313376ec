// Frames and values; launch/inside/protocol.hpp has the protocol. Encoding runs after the solution, so it
// uses only what was captured here: the solution may have patched any built-in.
"use strict";

const { readFileSync, readSync, writeSync } = require("node:fs");
const { isTypedArray } = require("node:util").types;

const REQUEST_FD = 3;
const REPLY_FD = 4;
const ARTIFACT_FD = 5;
const NOTES_FD = 7;
const HEADER_BYTES = 14;
const MAX_NESTING = 100;

/** @type {(method: Function) => (...args: any[]) => any} */
const uncurry = (method) => Function.prototype.call.bind(method);
const { isArray } = Array;
const { isSafeInteger } = Number;
const { is: isSame } = Object;
const { allocUnsafeSlow, byteLength } = Buffer;
const toBigInt = BigInt;
const TooDeep = RangeError;
const copyBytes = uncurry(Buffer.prototype.copy);
const writeText = uncurry(Buffer.prototype.write);
const writeInt64 = uncurry(Buffer.prototype.writeBigInt64LE);
const writeDouble = uncurry(Buffer.prototype.writeDoubleLE);
const tagOf = uncurry(Object.prototype.toString);
const search = uncurry(RegExp.prototype.exec);
const codeAt = uncurry(String.prototype.charCodeAt);

/** @param {number} size */
function readExactly(size) {
  const bytes = Buffer.allocUnsafe(size);
  for (let done = 0; done < size; ) {
    const count = readSync(REQUEST_FD, bytes, done, size - done, null);
    if (count === 0) process.exit(0);
    done += count;
  }
  return bytes;
}

function readRequest() {
  return readExactly(readExactly(4).readUInt32LE(0));
}

/** Only once in a process. */
function readArtifact() {
  return decode(readFileSync(ARTIFACT_FD), () => []);
}

/** From here until the runner is ready, its death is the solution's fault. */
function noteReading() {
  writeSync(NOTES_FD, "L\0");
}

/** @type {(fd: number, bytes: Uint8Array, size: number) => void} */
function writeAll(fd, bytes, size) {
  for (let done = 0; done < size; ) {
    try {
      done += writeSync(fd, bytes, done, size - done);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
    }
  }
}

/** @type {(bytes: Buffer, start: number, count: number, items: unknown[]) => unknown[]} */
function readIntegers(bytes, start, count, items) {
  items.length = count;
  for (let index = 0, at = start; index < count; index++, at += 4) {
    items[index] = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  }
  return items;
}

/** @type {(bytes: Buffer, number: number, at: number) => void} */
function writeInt32(bytes, number, at) {
  bytes[at] = number;
  bytes[at + 1] = number >> 8;
  bytes[at + 2] = number >> 16;
  bytes[at + 3] = number >> 24;
}

/** @param {any} value */
const isInt32 = (value) => typeof value === "number" && isSame(value | 0, value);

/**
 * @param {Buffer} bytes
 * @param {() => unknown[]} makeArray Makes one in the solution's realm, for `instanceof Array`.
 * @returns {unknown}
 */
function decode(bytes, makeArray) {
  let at = 0;
  /** @returns {unknown} */
  const next = () => {
    const tag = String.fromCharCode(bytes[at++]);
    if (tag === "n") return null;
    if (tag === "b") return bytes[at++] !== 0;
    if (tag === "d") return bytes.readDoubleLE((at += 8) - 8);
    if (tag === "i") {
      const number = bytes.readInt32LE(at + 4) * 2 ** 32 + bytes.readUInt32LE(at);
      at += 8;
      if (!isSafeInteger(number)) return bytes.readBigInt64LE(at - 8);
      // As a small integer where it is one: V8 is slower on arrays of doubles.
      return (number | 0) === number ? number | 0 : number;
    }
    const size = bytes.readUInt32LE((at += 4) - 4);
    if (tag === "s") return bytes.toString("utf8", at, (at += size));
    const items = makeArray();
    if (tag === "I") return readIntegers(bytes, (at += 4 * size) - 4 * size, size, items);
    while (items.length < size) items.push(next());
    return items;
  };
  return next();
}

/** @param {unknown} value */
function describe(value) {
  if (value === null || value === undefined) return `${value}`;
  if (isArray(value)) return "an array";
  return typeof value === "object" ? tagOf(value) : `a ${typeof value}`;
}

class Frame {
  capacity = 256;
  bytes = allocUnsafeSlow(this.capacity);

  constructor(headerBytes = HEADER_BYTES) {
    this.size = headerBytes;
  }

  /**
   * Adds room, and returns where it starts.
   * @param {number} size
   */
  grow(size) {
    if (this.size + size > this.capacity) {
      this.capacity = 2 * (this.size + size);
      const larger = allocUnsafeSlow(this.capacity);
      copyBytes(this.bytes, larger, 0, 0, this.size);
      this.bytes = larger;
    }
    return (this.size += size) - size;
  }

  /**
   * Adds a tag and room for what follows, and returns where that room starts.
   * @param {string} tag
   * @param {number} size
   */
  open(tag, size) {
    const at = this.grow(1 + size);
    this.bytes[at] = codeAt(tag, 0);
    return at + 1;
  }

  /** @param {number} length How many values are to follow. */
  openArray(length) {
    const at = this.open("a", 4);
    writeInt32(this.bytes, length, at);
  }

  /** @param {Frame} other One without a header. */
  append(other) {
    const at = this.grow(other.size);
    copyBytes(other.bytes, this.bytes, at, 0, other.size);
  }

  addNull() {
    this.open("n", 0);
  }

  /** @param {unknown} value */
  addForeign(value) {
    this.addText("x", describe(value));
  }

  /**
   * Adds nothing unless all are 32-bit integers.
   * @param {any} items
   * @param {number} length
   */
  addIntegers(items, length) {
    for (let index = 0; index < length; index++) if (!isInt32(items[index])) return false;
    const at = this.open("I", 4 + 4 * length);
    writeInt32(this.bytes, length, at);
    for (let index = 0; index < length; index++) writeInt32(this.bytes, items[index], at + 4 + 4 * index);
    return true;
  }

  /**
   * @param {string} tag
   * @param {string} text
   */
  addText(tag, text) {
    const size = byteLength(text);
    const at = this.open(tag, 4 + size);
    writeInt32(this.bytes, size, at);
    writeText(this.bytes, text, at + 4);
  }

  /** @param {any} value */
  add(value, depth = 0) {
    const isWhole = isSafeInteger(value) && !isSame(value, -0);
    if (isInt32(value)) {
      const at = this.open("i", 8);
      writeInt32(this.bytes, value, at);
      writeInt32(this.bytes, value >> 31, at + 4);
    } else if (isWhole || (typeof value === "bigint" && value >= -(2n ** 63n) && value < 2n ** 63n)) {
      const at = this.open("i", 8);
      writeInt64(this.bytes, toBigInt(value), at);
    } else if (typeof value === "bigint") {
      this.addText("x", "an integer beyond 64 bits");
    } else if (typeof value === "number") {
      const at = this.open("d", 8);
      writeDouble(this.bytes, value, at);
    } else if (typeof value === "boolean") {
      const at = this.open("b", 1);
      this.bytes[at] = value ? 1 : 0;
    } else if (typeof value === "string") {
      if (search(/\p{Surrogate}/u, value) === null) this.addText("s", value);
      else this.addText("x", "a string with half of a surrogate pair");
    } else if (isArray(value) || isTypedArray(value)) {
      if (depth >= MAX_NESTING) throw new TooDeep("the answer nests too deep, or contains itself");
      const { length } = value;
      if (length > 0 && this.addIntegers(value, length)) return;
      this.openArray(length);
      for (let index = 0; index < length; index++) this.add(value[index], depth + 1);
    } else {
      this.addForeign(value);
    }
  }
}

/** @type {(kind: string, frame: Frame, isReusable: boolean, callNs: bigint) => void} */
function sendFrame(kind, frame, isReusable, callNs) {
  writeInt32(frame.bytes, frame.size - 4, 0);
  frame.bytes[4] = codeAt(kind, 0);
  frame.bytes[5] = isReusable ? 1 : 0;
  writeInt64(frame.bytes, callNs, 6);
  writeAll(REPLY_FD, frame.bytes, frame.size);
}

/** @type {(kind: string, value: unknown, isReusable: boolean) => void} */
function sendReply(kind, value, isReusable) {
  const frame = new Frame();
  if (kind === "A") frame.add(value);
  else frame.addText("s", `${value}`);
  sendFrame(kind, frame, isReusable, 0n);
}

module.exports = { Frame, decode, noteReading, readArtifact, readRequest, sendFrame, sendReply, uncurry, writeAll };
