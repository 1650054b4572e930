#ifndef EEPROM_H
#define EEPROM_H

/* Reading a public key that the caller has stored in EEPROM.
 * Needs:  no interrupt handler uses the EEPROM.
 * Timing: independent of the address and the contents. A read waits for an unfinished write. */

#include <stddef.h>
#include <stdint.h>

#ifdef __AVR__

#include <avr/io.h>

static inline uint8_t eeprom_byte(uint16_t address) {
#ifdef EEPE
    loop_until_bit_is_clear(EECR, EEPE);
#else
    loop_until_bit_is_clear(EECR, EEWE); /* the ATmega128's name for it */
#endif
    EEAR = address;
    EECR |= _BV(EERE);
    return EEDR;
}

#else

#define HOST_EEPROM_BYTES 4096

/* Weak, so that all files which include this header share one array. The caller fills it. */
__attribute__((weak)) uint8_t host_eeprom[HOST_EEPROM_BYTES];

static inline uint8_t eeprom_byte(uint16_t address) {
    return host_eeprom[address % HOST_EEPROM_BYTES];
}

#endif

static inline void copy_from_eeprom(uint8_t *to, uint16_t address, size_t bytes) {
    while (bytes--) {
        *to++ = eeprom_byte(address++);
    }
}

#endif
