#ifndef MICROKEM_RANDOM_H
#define MICROKEM_RANDOM_H

/* Random bytes for a chip that has no source of them. The generator is seeded once from outside,
 * and moves its state forward in EEPROM at each start, so that no output ever comes twice.
 *
 * Needs:  nothing else writes to its region, and no copy of the region is ever restored or given
 *         to another board. No interrupt handler uses the EEPROM or calls these functions.
 * Timing: depends on `count`, on which slot of the region is in use, and on the status. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MICROKEM_RANDOM_SEED_BYTES 32
/* The size of the region that begins at `address`. */
#define MICROKEM_RANDOM_EEPROM_BYTES 80

/* The region holds no seed, or the generator has not been started. */
#define MICROKEM_NOT_SEEDED (-4)
/* The region passes the end of the EEPROM, or this is not a classic AVR with one. */
#define MICROKEM_NO_EEPROM (-5)
/* The EEPROM did not keep what was written to it. */
#define MICROKEM_EEPROM_FAILED (-6)

/* Stores a seed, which must be secret, random and this board's alone, and starts the generator.
 * If the region has a seed already, the two are mixed. */
int microkem_random_seed(uint16_t address, const uint8_t seed[MICROKEM_RANDOM_SEED_BYTES]);

/* Starts the generator. Call it once, in setup(): it writes each byte of the region, which takes
 * about 0.3 s, and EEPROM lasts for 100,000 writes. A reset at any moment is safe. */
int microkem_random_begin(uint16_t address);

/* Gives `count` bytes, and writes no EEPROM. If the generator is not running, it zeroes them and
 * returns the reason. Once you have erased them, nothing on the chip can give them again. */
int microkem_random(uint8_t *bytes, size_t count);

#ifdef __cplusplus
}
#endif

#endif
