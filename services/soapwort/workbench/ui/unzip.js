/**
 * Reading a zip, by PKWARE's APPNOTE. Only its directory is trusted for sizes, since a zip that was
 * streamed has none in its entries. No entry is unpacked beyond the size that the directory gives.
 * Each failure is an Error whose message can follow the file's name.
 */

import { CENTRAL_HEADER, crc32, DIRECTORY_END, LOCAL_HEADER, STORED } from "./zip.js";

/**
 * @typedef {object} Entry
 * @property {string} name A folder's ends in a slash.
 * @property {number} size When unpacked.
 * @property {number} packedSize
 * @property {number} offset
 * @property {number} method
 * @property {number} crc
 */

const ZIP64_LOCATOR = 0x07064b50;
const [END_BYTES, LOCATOR_BYTES, ZIP64_END_BYTES] = [22, 20, 56];
const [CENTRAL_BYTES, LOCAL_BYTES] = [46, 30];
const LONGEST_COMMENT = 0xffff;
const LARGEST_DIRECTORY = 16 * 1024 * 1024;
const [ZIP64_EXTRA, UNICODE_NAME_EXTRA] = [0x0001, 0x7075];
const SEE_ZIP64 = 0xffffffff;
const ENCRYPTED = 0x0001;
const DEFLATED = 8;
const DAMAGED = "is damaged, or is not a zip";
const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** @param {Blob} zip @returns {Promise<Entry[]>} */
export async function entriesOf(zip) {
  try {
    const directory = await directoryOf(zip);
    const entries = [];
    for (let at = 0; at < directory.byteLength; ) {
      const { entry, end } = readEntry(directory, at);
      entries.push(entry);
      at = end;
    }
    return entries;
  } catch (error) {
    // A number that lies beyond its record.
    throw error instanceof RangeError ? Error(DAMAGED) : error;
  }
}

/** @param {Blob} zip @param {Entry} entry */
export async function unpack(zip, { size, packedSize, offset, method, crc }) {
  if (method !== STORED && method !== DEFLATED) {
    throw Error("is packed by an unusual method: unpack the zip, and drop its folder");
  }
  const header = await bytesAt(zip, offset, LOCAL_BYTES);
  if (header.getUint32(0, true) !== LOCAL_HEADER) throw Error("is damaged");
  const start = offset + LOCAL_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = zip.slice(start, start + packedSize).stream();
  const stream =
    method === STORED ? packed : packed.pipeThrough(new DecompressionStream("deflate-raw"));
  const bytes = size ? await exactly(size, stream).catch(() => null) : new Uint8Array();
  if (!bytes || crc32(bytes) !== crc) throw Error("is damaged");
  return bytes;
}

/** Null if the stream has more or less. @param {number} size @param {ReadableStream<Uint8Array>} stream */
async function exactly(size, stream) {
  const [bytes, reader] = [new Uint8Array(size), stream.getReader()];
  let filled = 0;
  for (;;) {
    const { value } = await reader.read();
    if (!value) return filled === size ? bytes : null;
    if (filled + value.length > size) {
      await reader.cancel();
      return null;
    }
    bytes.set(value, filled);
    filled += value.length;
  }
}

/** @param {Blob} zip */
async function directoryOf(zip) {
  const tailSize = Math.min(zip.size, LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
  const tail = await bytesAt(zip, zip.size - tailSize, tailSize);
  let end = tailSize - END_BYTES;
  while (tail.getUint32(end, true) !== DIRECTORY_END) end -= 1;
  let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  const locator = end - LOCATOR_BYTES;
  if (locator >= 0 && tail.getUint32(locator, true) === ZIP64_LOCATOR) {
    const record = await bytesAt(zip, longAt(tail, locator + 8), ZIP64_END_BYTES);
    [size, offset] = [longAt(record, 40), longAt(record, 48)];
  }
  if (offset + size > zip.size) throw Error(DAMAGED);
  if (size > LARGEST_DIRECTORY) throw Error("holds too many files");
  return bytesAt(zip, offset, size);
}

/** @param {DataView} directory @param {number} at */
function readEntry(directory, at) {
  const short = (/** @type {number} */ place) => directory.getUint16(at + place, true);
  const long = (/** @type {number} */ place) => directory.getUint32(at + place, true);
  if (long(0) !== CENTRAL_HEADER) throw Error(DAMAGED);
  if (short(8) & ENCRYPTED) throw Error("has a password: unpack it, and drop its folder");
  const [nameLength, extraLength, commentLength] = [short(28), short(30), short(32)];
  const name = new Uint8Array(directory.buffer, at + CENTRAL_BYTES, nameLength);
  const extrasStart = at + CENTRAL_BYTES + nameLength;
  const extras = extrasOf(directory, extrasStart, extrasStart + extraLength);
  const [size, packedSize, offset] = widened(
    [long(24), long(20), long(42)],
    extras.get(ZIP64_EXTRA),
  );
  const entry = {
    name: decoded(unicodeName(name, extras.get(UNICODE_NAME_EXTRA)) ?? name),
    size,
    packedSize,
    offset,
    method: short(10),
    crc: long(16),
  };
  return { entry, end: extrasStart + extraLength + commentLength };
}

/** An entry's extra fields, by their ids. @param {DataView} view @param {number} start @param {number} end */
function extrasOf(view, start, end) {
  /** @type {Map<number, DataView>} */
  const extras = new Map();
  for (let at = start; at + 4 <= end; ) {
    const length = view.getUint16(at + 2, true);
    extras.set(view.getUint16(at, true), new DataView(view.buffer, at + 4, length));
    at += 4 + length;
  }
  return extras;
}

/** Moodle writes even small numbers in 64 bits. @param {number[]} numbers @param {DataView} [extra] */
function widened(numbers, extra) {
  let used = 0;
  return numbers.map((each) => (each === SEE_ZIP64 && extra ? longAt(extra, 8 * used++) : each));
}

/** The field has a version, the checksum of the name that it is for, and UTF-8.
 * @param {Uint8Array} name @param {DataView} [extra] */
function unicodeName(name, extra) {
  if (extra?.getUint32(1, true) !== crc32(name)) return null;
  return new Uint8Array(extra.buffer, extra.byteOffset + 5, extra.byteLength - 5);
}

/** macOS writes UTF-8 without saying so, and Windows the code page of MS-DOS. @param {Uint8Array} name */
function decoded(name) {
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(name);
  } catch {
    text = [...name].map((byte) => CP437[byte - 128] ?? String.fromCharCode(byte)).join("");
  }
  return text.replaceAll("\\", "/");
}

/** @param {Blob} zip @param {number} start @param {number} count */
async function bytesAt(zip, start, count) {
  if (start + count > zip.size) throw Error(DAMAGED);
  return new DataView(await zip.slice(start, start + count).arrayBuffer());
}

/** @param {DataView} view @param {number} at */
function longAt(view, at) {
  return Number(view.getBigUint64(at, true));
}
