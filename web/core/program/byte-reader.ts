import { InputError } from '../base/errors';

const utf8 = new TextDecoder();

/** A little-endian cursor over a file's bytes that refuses to read past their end. */
export class ByteReader {
  constructor(
    private readonly data: Uint8Array,
    /** What to say if the bytes run out. */
    private readonly truncated: string,
    public offset = 0,
  ) {}

  get atEnd(): boolean {
    return this.offset >= this.data.length;
  }

  at(offset: number): ByteReader {
    return new ByteReader(this.data, this.truncated, offset);
  }

  bytes(length: number): Uint8Array {
    if (length < 0 || this.offset + length > this.data.length) throw new InputError(this.truncated);
    this.offset += length;
    return this.data.subarray(this.offset - length, this.offset);
  }

  u8(): number {
    if (this.atEnd) throw new InputError(this.truncated);
    return this.data[this.offset++];
  }

  u16(): number {
    return this.u8() | (this.u8() << 8);
  }

  i16(): number {
    return (this.u16() << 16) >> 16;
  }

  u32(): number {
    return this.u16() + this.u16() * 0x10000;
  }

  /** An unsigned number of any width. Beyond 53 bits it is rounded. */
  unsigned(length: number): number {
    return this.bytes(length).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  /** LEB128, DWARF's number of seven bits a byte. */
  uleb(): number {
    return this.leb(false);
  }

  sleb(): number {
    return this.leb(true);
  }

  private leb(signed: boolean): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 70; weight *= 128) {
      const byte = this.u8();
      if (byte < 128) return value + weight * (signed && byte >= 64 ? byte - 128 : byte);
      value += weight * (byte - 128);
    }
    throw new InputError(this.truncated);
  }

  /** Takes the next `length` bytes, as a reader that cannot leave them. */
  part(length: number): ByteReader {
    return new ByteReader(this.bytes(length), this.truncated);
  }

  /** A string ended by a zero byte. Very long ones are cut, which bounds a damaged file's cost. */
  string(): string {
    const window = this.data.subarray(this.offset, this.offset + MAX_STRING_BYTES);
    const end = window.indexOf(0);
    if (end < 0 && window.length < MAX_STRING_BYTES) throw new InputError(this.truncated);
    this.offset += end < 0 ? window.length : end + 1;
    return utf8.decode(end < 0 ? window : window.subarray(0, end));
  }
}

const MAX_STRING_BYTES = 1024;
