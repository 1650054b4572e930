/* A self-test for a real ATmega1284(P) or ATmega328P. It runs NIST's known-answer record 0, prints
 * the verdict and each operation's cycles on USART0 (8N1), and halts. It has been run in simulators
 * only. With BEARS_KEY_IN_EEPROM it overwrites the start of the EEPROM with the public key.
 *
 * The build defines F_CPU, BAUD, SELFTEST_NAME, and the record's bytes as RECORD_... lists. */
#include "threebears/kem.h"

#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>
#include <stdbool.h>
#include <stdlib.h>
#include <util/setbaud.h>

#define RET_CYCLES 4
/* Long enough for exactly one overflow of Timer1. */
#define PAUSE_CYCLES 100000UL

#define SEPARATE __attribute__((noinline, noclone))

static const uint8_t keygen_coins[BEARS_PRIVATE_KEY_BYTES] PROGMEM = {RECORD_KEYGEN_COINS};
static const uint8_t encaps_coins[BEARS_COINS_BYTES] PROGMEM = {RECORD_ENCAPS_COINS};
static const uint8_t known_pk[BEARS_PUBLIC_KEY_BYTES] PROGMEM = {RECORD_PK};
static const uint8_t known_sk[BEARS_PRIVATE_KEY_BYTES] PROGMEM = {RECORD_SK};
static const uint8_t known_ct[BEARS_CAPSULE_BYTES] PROGMEM = {RECORD_CT};
static const uint8_t known_ss[BEARS_SECRET_BYTES] PROGMEM = {RECORD_SS};

static uint8_t coins[BEARS_PRIVATE_KEY_BYTES];
#if BEARS_KEY_IN_EEPROM
#define pk ct /* 2 KB cannot hold both, and the key moves out before the capsule is made */
#else
static uint8_t pk[BEARS_PUBLIC_KEY_BYTES];
#endif
static uint8_t sk[BEARS_PRIVATE_KEY_BYTES];
static uint8_t ct[BEARS_CAPSULE_BYTES];
static uint8_t sent_ss[BEARS_SECRET_BYTES];
static uint8_t received_ss[BEARS_SECRET_BYTES];

#define MATCHES(buffer, known) (memcmp_P(buffer, known, sizeof(known)) == 0)

static void start_uart(void) {
    UBRR0 = UBRR_VALUE;
    UCSR0A = USE_2X << U2X0;
    UCSR0B = _BV(TXEN0);
}

static void print_character(char character) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = character;
    UCSR0A |= _BV(TXC0); /* clears it, so that main can wait for the last frame */
}

SEPARATE static void print(PGM_P text) {
    for (char character; (character = pgm_read_byte(text)) != '\0'; text++) {
        print_character(character);
    }
}

SEPARATE static void print_number(uint32_t number) {
    char digits[sizeof("4294967295")];
    for (const char *digit = ultoa(number, digits, 10); *digit != '\0'; digit++) {
        print_character(*digit);
    }
}

typedef struct {
    uint32_t ticks;
    uint16_t interrupts; /* whose time is among the ticks */
} timing;

typedef void (*any_function)(void);

static volatile uint16_t overflows;

ISR(TIMER1_OVF_vect) {
    overflows++;
}

/* Times a function of up to four pointers. They travel in registers, so spare ones do no harm,
 * and every function is called by the same instructions. */
SEPARATE static timing timed(any_function function, void *a, void *b, void *c, void *d) {
    overflows = 0;
    TCNT1 = 0;
    TIFR1 = _BV(TOV1);
    sei();
    TCCR1B = _BV(CS10);
    ((void (*)(void *, void *, void *, void *))function)(a, b, c, d);
    cli();
    const uint16_t count = TCNT1;
    /* An overflow just before the count was read has had no interrupt. */
    const bool missed = bit_is_set(TIFR1, TOV1) && count < 0x8000;
    TCCR1B = 0;
    return (timing){(uint32_t)(overflows + missed) << 16 | count, overflows};
}

SEPARATE static void do_nothing(void) {
    __asm__ volatile("");
}

SEPARATE static void pause(void) {
    __builtin_avr_delay_cycles(PAUSE_CYCLES);
}

static uint16_t call_ticks;
static uint16_t interrupt_ticks;

/* Measures on this chip what timing itself costs, from two functions of known length. */
static void calibrate(void) {
    TCCR1A = 0;
    TIMSK1 = _BV(TOIE1);
    call_ticks = timed(do_nothing, 0, 0, 0, 0).ticks - RET_CYCLES;
    interrupt_ticks = timed(pause, 0, 0, 0, 0).ticks - call_ticks - RET_CYCLES - PAUSE_CYCLES;
}

/* Prints an operation's line, with its cycles from its first instruction through its RET. */
SEPARATE static bool report(PGM_P name, timing time, bool right) {
    print(name);
    print(right ? PSTR(": ok, ") : PSTR(": WRONG, "));
    print_number(time.ticks - call_ticks - (uint32_t)time.interrupts * interrupt_ticks);
    print(PSTR(" cycles (Timer1 counted "));
    print_number(time.ticks);
    print(PSTR(" with "));
    print_number(time.interrupts);
    print(PSTR(" interrupts)\r\n"));
    return right;
}

int main(void) {
    start_uart();
    calibrate();
    print(PSTR("ThreeBears self-test: " SELFTEST_NAME ", NIST record 0\r\n"));

    memcpy_P(coins, keygen_coins, sizeof(keygen_coins));
    timing time = timed((any_function)crypto_kem_keypair_derand, pk, sk, coins, 0);
    bool passed = report(PSTR("keygen"), time, MATCHES(pk, known_pk) && MATCHES(sk, known_sk));

#if BEARS_KEY_IN_EEPROM
    eeprom_update_block(pk, (void *)0, BEARS_PUBLIC_KEY_BYTES);
    eeprom_busy_wait(); /* or encapsulation's time would include the last write */
#endif

    memcpy_P(coins, encaps_coins, sizeof(encaps_coins));
    time = timed((any_function)crypto_kem_enc_derand, ct, sent_ss, pk, coins);
    passed &= report(PSTR("encaps"), time, MATCHES(ct, known_ct) && MATCHES(sent_ss, known_ss));

    time = timed((any_function)crypto_kem_dec, received_ss, ct, sk, 0);
    passed &= report(PSTR("decaps"), time, MATCHES(received_ss, known_ss));

    print(passed ? PSTR("Known-answer test: PASS\r\n") : PSTR("Known-answer test: FAIL\r\n"));
    loop_until_bit_is_set(UCSR0A, TXC0);
    sleep_enable();
    for (;;) {
        sleep_cpu(); /* interrupts are off, so for good */
    }
}
