/** Where each chip keeps the peripherals that are simulated, under avr-libc's names. */

type Numbers = Readonly<Partial<Record<string, number>>>;

export interface IoMap {
  /** Data addresses. A peripheral is simulated if its registers are here. */
  readonly registers: Numbers;
  /** Vector numbers, reset being 0. */
  readonly vectors: Numbers;
  /** The bit of a timer's flag, by vector, where timers share their flag and mask registers. */
  readonly sharedTimerFlags: Readonly<Partial<Record<string, SharedFlag>>>;
  /** The timer that can count a clock of its own, and has two more prescaler steps. */
  readonly asynchronousTimer: number;
  /** The register that SLEEP obeys, its SE bit, and its bits SM0 to SM2. */
  readonly sleep: {
    readonly register: string;
    readonly enableBit: number;
    readonly modeBits: readonly number[];
  };
  readonly eepromWriteMs: number;
}

export type SharedFlag = readonly [flagRegister: string, maskRegister: string, bit: number];

/** Names numbered one after another. A dash leaves a gap. */
function from(first: number, names: string): Numbers {
  const numbered = names.split(' ').map((name, i) => [name, first + i] as const);
  return Object.fromEntries(numbered.filter(([name]) => name !== '-'));
}

function port(letter: string, first: number): Numbers {
  return from(first, `PIN${letter} DDR${letter} PORT${letter}`);
}

function usart(n: number, first: number): Numbers {
  return from(first, `UCSR${n}A UCSR${n}B UCSR${n}C - UBRR${n}L UBRR${n}H UDR${n}`);
}

function wideTimer(n: number, first: number): Numbers {
  return {
    ...from(first, `TCCR${n}A TCCR${n}B TCCR${n}C - TCNT${n}L - ICR${n}L - OCR${n}AL - OCR${n}BL`),
    [`TIFR${n}`]: 0x35 + n,
    [`TIMSK${n}`]: 0x6e + n,
  };
}

export const ATMEGA328P_IO: IoMap = {
  registers: {
    ...port('B', 0x23),
    ...port('C', 0x26),
    ...port('D', 0x29),
    ...from(0x35, 'TIFR0 - TIFR2'),
    ...from(0x3f, 'EECR EEDR EEARL EEARH - TCCR0A TCCR0B TCNT0 OCR0A OCR0B'),
    ...from(0x4c, 'SPCR SPSR SPDR'),
    SMCR: 0x53,
    WDTCSR: 0x60,
    ...from(0x6e, 'TIMSK0 - TIMSK2'),
    ...from(0x78, 'ADCL ADCH ADCSRA ADCSRB ADMUX'),
    ...wideTimer(1, 0x80),
    ...from(0xb0, 'TCCR2A TCCR2B TCNT2 OCR2A OCR2B'),
    ...from(0xb8, 'TWBR TWSR TWAR TWDR TWCR'),
    ...usart(0, 0xc0),
  },
  vectors: {
    ...from(6, 'WDT TIMER2_COMPA TIMER2_COMPB TIMER2_OVF - TIMER1_COMPA TIMER1_COMPB TIMER1_OVF'),
    ...from(14, 'TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART_RX USART_UDRE USART_TX'),
    ...from(21, 'ADC EE_READY - TWI'),
  },
  sharedTimerFlags: {},
  asynchronousTimer: 2,
  sleep: { register: 'SMCR', enableBit: 0, modeBits: [1, 2, 3] },
  eepromWriteMs: 3.4,
};

export const ATMEGA1284_IO: IoMap = {
  ...ATMEGA328P_IO,
  registers: {
    ...ATMEGA328P_IO.registers,
    ...port('A', 0x20),
    ...wideTimer(3, 0x90),
    ...usart(1, 0xc8),
  },
  vectors: {
    ...from(8, 'WDT TIMER2_COMPA TIMER2_COMPB TIMER2_OVF - TIMER1_COMPA TIMER1_COMPB TIMER1_OVF'),
    ...from(16, 'TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART0_RX USART0_UDRE USART0_TX'),
    ...from(24, 'ADC EE_READY TWI - USART1_RX USART1_UDRE USART1_TX'),
    ...from(32, 'TIMER3_COMPA TIMER3_COMPB TIMER3_OVF'),
  },
};

export const ATMEGA2560_IO: IoMap = {
  ...ATMEGA1284_IO,
  registers: {
    ...ATMEGA1284_IO.registers,
    ...port('E', 0x2c),
    ...port('F', 0x2f),
    ...port('G', 0x32),
    ...port('H', 0x100),
    ...port('J', 0x103),
    ...port('K', 0x106),
    ...port('L', 0x109),
    ...wideTimer(4, 0xa0),
    ...wideTimer(5, 0x120),
    ...{ OCR1CL: 0x8c, OCR3CL: 0x9c, OCR4CL: 0xac, OCR5CL: 0x12c },
    ...usart(2, 0xd0),
    ...usart(3, 0x130),
  },
  vectors: {
    ...from(12, 'WDT TIMER2_COMPA TIMER2_COMPB TIMER2_OVF'),
    ...from(17, 'TIMER1_COMPA TIMER1_COMPB TIMER1_COMPC TIMER1_OVF'),
    ...from(21, 'TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART0_RX USART0_UDRE USART0_TX'),
    ...from(29, 'ADC EE_READY - TIMER3_COMPA TIMER3_COMPB TIMER3_COMPC TIMER3_OVF'),
    ...from(36, 'USART1_RX USART1_UDRE USART1_TX TWI'),
    ...from(42, 'TIMER4_COMPA TIMER4_COMPB TIMER4_COMPC TIMER4_OVF'),
    ...from(47, 'TIMER5_COMPA TIMER5_COMPB TIMER5_COMPC TIMER5_OVF'),
    ...from(51, 'USART2_RX USART2_UDRE USART2_TX USART3_RX USART3_UDRE USART3_TX'),
  },
};

export const ATMEGA128_IO: IoMap = {
  registers: {
    ...from(0x20, 'PINF PINE DDRE PORTE ADCL ADCH ADCSRA ADMUX - UBRR0L UCSR0B UCSR0A UDR0'),
    ...from(0x2d, 'SPCR SPSR SPDR'),
    ...port('D', 0x30),
    ...port('C', 0x33),
    ...port('B', 0x36),
    ...port('A', 0x39),
    ...from(0x3c, 'EECR EEDR EEARL EEARH - WDTCR - OCR2 TCNT2 TCCR2'),
    ...from(0x46, 'ICR1L - OCR1BL - OCR1AL - TCNT1L - TCCR1B TCCR1A'),
    ...from(0x51, 'OCR0 TCNT0 TCCR0 - MCUCR TIFR TIMSK'),
    ...from(0x61, 'DDRF PORTF PING DDRG PORTG'),
    ...from(0x70, 'TWBR TWSR TWAR TWDR TWCR - - - OCR1CL - TCCR1C - ETIFR ETIMSK'),
    ...from(0x80, 'ICR3L - OCR3CL - OCR3BL - OCR3AL - TCNT3L - TCCR3B TCCR3A TCCR3C'),
    ...from(0x90, 'UBRR0H - - - - UCSR0C - - UBRR1H UBRR1L UCSR1B UCSR1A UDR1 UCSR1C'),
  },
  vectors: {
    ...from(9, 'TIMER2_COMP TIMER2_OVF - TIMER1_COMPA TIMER1_COMPB TIMER1_OVF'),
    ...from(15, 'TIMER0_COMP TIMER0_OVF SPI_STC USART0_RX USART0_UDRE USART0_TX ADC EE_READY'),
    ...from(24, 'TIMER1_COMPC - TIMER3_COMPA TIMER3_COMPB TIMER3_COMPC TIMER3_OVF'),
    ...from(30, 'USART1_RX USART1_UDRE USART1_TX TWI'),
  },
  sharedTimerFlags: {
    TIMER0_OVF: ['TIFR', 'TIMSK', 0],
    TIMER0_COMP: ['TIFR', 'TIMSK', 1],
    TIMER1_OVF: ['TIFR', 'TIMSK', 2],
    TIMER1_COMPB: ['TIFR', 'TIMSK', 3],
    TIMER1_COMPA: ['TIFR', 'TIMSK', 4],
    TIMER2_OVF: ['TIFR', 'TIMSK', 6],
    TIMER2_COMP: ['TIFR', 'TIMSK', 7],
    TIMER1_COMPC: ['ETIFR', 'ETIMSK', 0],
    TIMER3_COMPC: ['ETIFR', 'ETIMSK', 1],
    TIMER3_OVF: ['ETIFR', 'ETIMSK', 2],
    TIMER3_COMPB: ['ETIFR', 'ETIMSK', 3],
    TIMER3_COMPA: ['ETIFR', 'ETIMSK', 4],
  },
  asynchronousTimer: 0,
  sleep: { register: 'MCUCR', enableBit: 5, modeBits: [3, 4, 2] },
  eepromWriteMs: 8.5,
};
