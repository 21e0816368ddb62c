/** Sixteen hex digits from two FNV-1a hashes. Not cryptographic: loading node:crypto costs more than a hook's work. */
export function hashOf(text: string): string {
  let [first, second] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(text.length - 1 - index), 0x01000193);
  }
  return toHex(first, second);
}

/** As `hashOf`, for the content of a file. Takes 16 bytes at a step, since the loop ends before V8 would compile it. */
export function hashOfBytes(bytes: Uint8Array): string {
  const words = new Int32Array(Math.ceil(bytes.length / 16) * 4);
  new Uint8Array(words.buffer).set(bytes);
  const { imul } = Math;
  let [first, second] = [0x811c9dc5 | 0, bytes.length];
  for (let index = 0; index < words.length; index += 4) {
    first = imul(imul(first ^ (words[index] as number), 0x2c1b3c6d) ^ (words[index + 1] as number), 0x297a2d39);
    second = imul(imul(second ^ (words[index + 2] as number), 0x2c1b3c6d) ^ (words[index + 3] as number), 0x297a2d39);
    first ^= second >>> 15;
    second ^= first >>> 13;
  }
  return toHex(first, second);
}

function toHex(...halves: number[]): string {
  return halves.map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
