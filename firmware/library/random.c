/* The region is two slots, each a state and its check. A start reads a valid slot, writes the next
 * state to the other, and erases the first. Only then is there output, so whenever there has been
 * any, the region held just the next state. docs/your-code/uno-sketches.md has the argument.
 * Boards keep this format for good: the tags and sizes below must never change. */
#include "library/random.h"

#include "common/constant_time.h"
#include "library/wipe.h"
#include <string.h>

#ifdef __AVR__
#include <avr/io.h>
#endif

#define RANDOM_STATE_BYTES 32
#define RANDOM_CHECK_BYTES 8

/* For MICROKEM_RUN. SHAKE checks again for what it needs itself. */
#define RANDOM_LEAST_STACK 256
#define RANDOM_WIPE_DEPTH 2048

/* The first byte of each hash's input, which keeps their outputs apart. */
enum { FOR_CHECK, FOR_START, FOR_SEED, FOR_OUTPUT };

/* A hash's input, whose two halves its output replaces. */
typedef struct {
    uint8_t tag;
    uint8_t first[RANDOM_STATE_BYTES], second[RANDOM_STATE_BYTES];
} hash_block;

static uint8_t output_key[RANDOM_STATE_BYTES];
static int8_t generator_status = MICROKEM_NOT_SEEDED;

static int hash_in_place(hash_block *block, uint8_t tag) {
    block->tag = tag;
    return microkem_shake256((uint8_t *)block + 1, sizeof *block - 1, (uint8_t *)block,
                             tag == FOR_SEED ? sizeof *block : 1 + RANDOM_STATE_BYTES);
}

#if defined EECR && E2END > 0

#include <avr/eeprom.h>

typedef struct {
    uint8_t state[RANDOM_STATE_BYTES], check[RANDOM_CHECK_BYTES];
} state_slot;

_Static_assert(2 * sizeof(state_slot) == MICROKEM_RANDOM_EEPROM_BYTES, "the region is two slots");

static int fill_check(state_slot *slot) {
    uint8_t input[1 + RANDOM_STATE_BYTES];
    input[0] = FOR_CHECK;
    memcpy(input + 1, slot->state, RANDOM_STATE_BYTES);
    return microkem_shake256(slot->check, RANDOM_CHECK_BYTES, input, sizeof input);
}

/* The one place where a secret steers the code, and only by whether the whole slot is as given. */
static OWN_FRAME bool eeprom_holds(const state_slot *stored, const state_slot *slot) {
    state_slot copy;
    eeprom_read_block(&copy, stored, sizeof copy);
    if (ct_difference((const uint8_t *)&copy, (const uint8_t *)slot, sizeof copy) != 0) {
        __asm__ volatile(""); /* keeps the branch here, so that a check can tell it from a leak */
        return false;
    }
    return true;
}

static int load_slot(state_slot *slot, const state_slot *stored) {
    eeprom_read_block(slot->state, stored, RANDOM_STATE_BYTES);
    const int status = fill_check(slot);
    return status != 0 || eeprom_holds(stored, slot) ? status : MICROKEM_NOT_SEEDED;
}

/* Not eeprom_update_block, whose time tells which bytes were already right. */
static bool store_slot(state_slot *stored, const state_slot *slot) {
    eeprom_write_block(slot, stored, sizeof *slot);
    return eeprom_holds(stored, slot);
}

static int ratchet(uint16_t address, const uint8_t *seed) {
    if (address > E2END + 1L - MICROKEM_RANDOM_EEPROM_BYTES) {
        return MICROKEM_NO_EEPROM;
    }
    state_slot *const region = (state_slot *)address;
    state_slot slot;
    hash_block block;
    if (seed) {
        memcpy(block.second, seed, MICROKEM_RANDOM_SEED_BYTES);
    }

    /* After a reset both slots may be valid. Neither has given output, so either will do. */
    uint8_t old = 0;
    int status = load_slot(&slot, &region[old]);
    if (status == MICROKEM_NOT_SEEDED) {
        status = load_slot(&slot, &region[++old]);
    }
    if (status == MICROKEM_NOT_SEEDED && seed) {
        memset(slot.state, 0, RANDOM_STATE_BYTES);
    } else if (status != 0) {
        return status;
    }

    memcpy(block.first, slot.state, RANDOM_STATE_BYTES);
    status = hash_in_place(&block, seed ? FOR_SEED : FOR_START);
    memcpy(slot.state, block.first, RANDOM_STATE_BYTES);
    if (status != 0 || (status = fill_check(&slot)) != 0) {
        return status;
    }
    if (!store_slot(&region[1 - old], &slot)) {
        return MICROKEM_EEPROM_FAILED;
    }
    memset(&slot, 0xFF, sizeof slot);
    if (!store_slot(&region[old], &slot)) {
        return MICROKEM_EEPROM_FAILED;
    }
    memcpy(output_key, block.second, sizeof output_key);
    return 0;
}

#else

static int ratchet(uint16_t address, const uint8_t *seed) {
    (void)address;
    (void)seed;
    return MICROKEM_NO_EEPROM;
}

#endif

static OWN_FRAME int start_generator(uint16_t address, const uint8_t *seed) {
    microkem_erase(output_key, sizeof output_key);
    MICROKEM_RUN(ratchet, (address, seed), microkem_beyond(0, seed, MICROKEM_RANDOM_SEED_BYTES),
                 NULL, 0, RANDOM_LEAST_STACK, RANDOM_WIPE_DEPTH);
}

int microkem_random_seed(uint16_t address, const uint8_t seed[MICROKEM_RANDOM_SEED_BYTES]) {
    return generator_status = (int8_t)start_generator(address, seed);
}

int microkem_random_begin(uint16_t address) {
    return generator_status = (int8_t)start_generator(address, NULL);
}

/* Each block of output replaces the key that made it. */
static int generate(uint8_t *bytes, size_t count) {
    hash_block block;
    int status = generator_status;
    for (size_t done = 0; status == 0 && done < count; done += RANDOM_STATE_BYTES) {
        memcpy(block.first, output_key, sizeof output_key);
        status = hash_in_place(&block, FOR_OUTPUT);
        if (status == 0) {
            const size_t left = count - done;
            memcpy(output_key, block.first, sizeof output_key);
            memcpy(bytes + done, block.second,
                   left < RANDOM_STATE_BYTES ? left : RANDOM_STATE_BYTES);
        }
    }
    if (status != 0) {
        microkem_erase(bytes, count);
    }
    return status;
}

OWN_FRAME int microkem_random(uint8_t *bytes, size_t count) {
    MICROKEM_RUN(generate, (bytes, count), microkem_beyond(0, bytes, count), bytes, count,
                 RANDOM_LEAST_STACK, RANDOM_WIPE_DEPTH);
}
