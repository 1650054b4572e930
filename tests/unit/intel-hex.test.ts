import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_INTEL_HEX_BYTES, parseIntelHex } from '../../web/core/program/intel-hex';
import { Machine } from '../../web/core/avr/machine';
import {
  chipOfFile,
  initialEeprom,
  knowsStaticData,
  loadProgram,
} from '../../web/core/program/program';
import { startCall } from '../support/calls';
import { refusal } from '../support/refusal';

function record(type: number, offset: number, ...data: number[]): string {
  const bytes = [data.length, offset >> 8, offset & 0xff, type, ...data];
  const checksum = -bytes.reduce((sum, byte) => sum + byte) & 0xff;
  return `:${Buffer.from([...bytes, checksum]).toString('hex')}`.toUpperCase();
}

/** `ldi r16, 0xab` and `break`, with checksums worked by hand. */
const CODE = ':040000000BEA9895DA';
const END = ':00000001FF';
const CLEAN = `${CODE}\n:020000021000EC\n:02001000AABB89\n${END}\n`;

const file = (...lines: string[]): Buffer => Buffer.from(lines.join('\n'));

function runsOf(bytes: Uint8Array): [number, number[]][] {
  return parseIntelHex(bytes, 'x.hex').map((run) => [run.physicalAddress, [...run.data]]);
}

it('runs a program, whose static data is unknown', () => {
  const program = loadProgram(Buffer.from(CLEAN), 'x.elf', 'ATmega1284P');
  const machine = new Machine(program);
  expect([machine.run(10), machine.cpu.data[16]]).toEqual([{ reason: 'halted' }, 0xab]);
  expect([program.flashBytes, program.staticRamBytes]).toEqual([6, 0]);
  expect([program, Buffer.from(CLEAN)].map(knowsStaticData)).toEqual([false, false]);
  expect(chipOfFile(Buffer.from(CLEAN), 'x.hex')).toBeUndefined();
  expect(refusal(() => startCall(program, 'f', []))).toContain('has no symbols');
});

it.each([
  ['as it is', Buffer.from(CLEAN)],
  ['with CRLF', Buffer.from(CLEAN.replaceAll('\n', '\r\n'))],
  ['with CR', Buffer.from(CLEAN.replaceAll('\n', '\r'))],
  ['in lower case', Buffer.from(CLEAN.toLowerCase())],
  ['with blank lines and spaces', Buffer.from(`\n\n${CLEAN.replaceAll('\n', ' \t\n\n ')}`)],
  ['with no last line end', Buffer.from(CLEAN.trim())],
  ['with a byte-order mark', Buffer.from(`\ufeff${CLEAN}`)],
  ['in UTF-16LE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['in UTF-16BE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['ended by Ctrl-Z', Buffer.from(`${CLEAN}\x1a`)],
  ['with start addresses', file(record(3, 0, 0, 0, 1, 0), record(5, 0, 0, 0, 1, 0), CLEAN)],
  ['with a repeated and an empty record', file(CODE, record(0, 0x50), CLEAN)],
  [
    'with a linear base, out of order',
    file(
      record(4, 0, 0, 1),
      record(0, 17, 0xbb),
      record(0, 16, 0xaa),
      record(4, 0, 0, 0),
      CODE,
      END,
    ),
  ],
])('reads a file %s', (_, bytes) => {
  const { elf } = loadProgram(bytes, 'x.hex', 'atmega1284');
  expect(elf.segments).toEqual([
    { physicalAddress: 0, data: Uint8Array.of(0x0b, 0xea, 0x98, 0x95) },
    { physicalAddress: 0x10010, data: Uint8Array.of(0xaa, 0xbb) },
  ]);
});

it('wraps a record within a segment, but not under a linear base', () => {
  const crossing = record(0, 0xffff, 1, 2);
  expect(runsOf(file(record(4, 0, 0, 1), crossing, END))).toEqual([[0x1ffff, [1, 2]]]);
  expect(runsOf(file(record(2, 0, 0x10, 0), crossing, END))).toEqual([
    [0x10000, [2]],
    [0x1ffff, [1]],
  ]);
});

it("takes EEPROM from avr-gcc's address for it, and passes over fuses", () => {
  const others = [record(4, 0, 0, 0x81), record(0, 1, 7), record(4, 0, 0, 0x82), record(0, 0, 9)];
  const program = loadProgram(file(CODE, ...others, END), 'x.hex', 'atmega328p');
  expect([program.flashBytes, ...initialEeprom(program).subarray(0, 2)]).toEqual([4, 0xff, 7]);
});

describe('refuses', () => {
  it.each([
    [
      'line 2 has a bad checksum: DB, where its bytes give DA',
      file('', ':040000000BEA9895DB', END),
    ],
    ['has no end record', file(CODE)],
    ['line 2 is truncated', file(CODE, END.slice(0, 8))],
    ['line 1 is too long', file(`${CODE}00`, END)],
    ['line 2 is not an Intel HEX record: "hello"', file(CODE, 'hello', END)],
    ['line 2 comes after the end record', file(END, CODE)],
    ['unknown record type 06', file(record(6, 0), END)],
    ['wrong length for a record of type 04', file(record(4, 0, 1), CODE, END)],
    ['two different bytes for address 0x0001', file(CODE, record(0, 1, 0), END)],
    ['bytes that are not text', file(CODE, '\0', END)],
    ['UTF-16 without a byte-order mark', Buffer.from(CLEAN, 'utf16le')],
    ['save it as UTF-8', Buffer.from(CLEAN, 'utf16le').swap16()],
    ['holds no code', file(END)],
    ['needs 65,554 bytes of flash, but the ATmega328P has 32,768', file(CLEAN)],
    ['needs 134,217,732 bytes of flash', file(record(4, 0, 8, 0), CODE, END)],
    ['1,025 bytes of EEPROM', file(CODE, record(4, 0, 0, 0x81), record(0, 1024, 0), END)],
    ['the limit for Intel HEX is 4 MB', Buffer.alloc(MAX_INTEL_HEX_BYTES + 1, ':')],
  ])('with "%s"', (message, bytes) => {
    expect(refusal(() => loadProgram(bytes, 'x.hex', 'atmega328p'))).toContain(message);
  });

  it('to guess the chip', () => {
    expect(refusal(() => loadProgram(file(CLEAN), 'x.hex'))).toMatch(/which chip.*atmega2560/);
  });
});

describe('fuzzed', () => {
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x81, 0xff), fc.nat(255));

  it('gives the same bytes or a refusal after any one byte is changed', () => {
    const clean = runsOf(file(CLEAN));
    fc.assert(
      fc.property(fc.noBias(fc.nat(CLEAN.length - 1)), fc.noBias(fc.nat(255)), (offset, value) => {
        const bytes = file(CLEAN).fill(value, offset, offset + 1);
        const message = refusal(() => expect(runsOf(bytes)).toEqual(clean));
        expect(message ?? '').not.toMatch(/\p{Cc}/u);
      }),
      { seed: 7, numRuns: 2000 },
    );
  });

  it('runs or refuses any records with right checksums', () => {
    const offset = fc.oneof(fc.nat(40), fc.nat(0xffff));
    const line = fc.oneof(
      fc.tuple(fc.constant(0), offset, fc.array(byte, { maxLength: 40 })),
      fc.tuple(fc.nat(6), offset, fc.array(byte, { minLength: 2, maxLength: 2 })),
    );
    fc.assert(
      fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
        const bytes = file(...lines.map(([type, at, data]) => record(type, at, ...data)), END);
        refusal(() => new Machine(loadProgram(bytes, 'x.hex', 'atmega2560')).run(200));
      }),
      { seed: 8, numRuns: 400 },
    );
  });
});
