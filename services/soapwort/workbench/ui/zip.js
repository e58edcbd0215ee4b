/** A zip of a few texts, which are stored without compression. Its numbers are little-endian. */

export const LOCAL_HEADER = 0x04034b50;
export const CENTRAL_HEADER = 0x02014b50;
export const DIRECTORY_END = 0x06054b50;
const VERSION = 20;
const UTF8_NAMES = 0x0800;
export const STORED = 0;
const CRC_POLYNOMIAL = 0xedb88320;
const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  return crc;
});

/** @param {[name: string, text: string][]} files */
export function zip(files) {
  const encoder = new TextEncoder();
  const [entries, directory] = /** @type {Blob[][]} */ ([[], []]);
  let offset = 0;
  for (const file of files) {
    const [name, data] = file.map((each) => encoder.encode(each));
    const shared = [
      short(VERSION, UTF8_NAMES, STORED, ...timeAndDate(new Date())),
      long(crc32(data), data.length, data.length),
      short(name.length, 0),
    ];
    const entry = new Blob([long(LOCAL_HEADER), ...shared, name, data]);
    // It has no comment, is on the first disk, and has no attributes.
    const place = [short(0, 0, 0), long(0, offset)];
    directory.push(new Blob([long(CENTRAL_HEADER), short(VERSION), ...shared, ...place, name]));
    entries.push(entry);
    offset += entry.size;
  }
  const counts = short(0, 0, files.length, files.length);
  const end = [long(DIRECTORY_END), counts, long(new Blob(directory).size, offset), short(0)];
  return new Blob([...entries, ...directory, ...end]);
}

/** @param {...number} numbers */
function short(...numbers) {
  return new Uint8Array(numbers.flatMap((each) => [each, each >>> 8]));
}

/** @param {...number} numbers */
function long(...numbers) {
  return short(...numbers.flatMap((each) => [each, each >>> 16]));
}

/** As MS-DOS packed them. @param {Date} at */
function timeAndDate(at) {
  return [
    (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1),
    ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate(),
  ];
}

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++)
    crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}
