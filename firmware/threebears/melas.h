#ifndef BEARS_MELAS_H
#define BEARS_MELAS_H

#include "threebears/params.h"
#include <stdint.h>

/* A code word is the 256 message bits, 18 check bits and six zero bits.
 * Timing: independent of the word, and of how many errors it has. */
#define MELAS_WORD_BYTES 35

/* The decoder works in GF(2^9). */
#define FIELD_BITS 9

/* Appends the check bits to the message in the word's first 32 bytes. */
void melas_encode(uint8_t word[MELAS_WORD_BYTES]);

/* Restores the message in the word's first 32 bytes, if at most two of its 274 bits are wrong. */
void melas_correct(uint8_t word[MELAS_WORD_BYTES]);

/* Without check bits the code word is the message, and melas.c is not linked. */
#if BEARS_CHECK_BITS == 0
#undef MELAS_WORD_BYTES
#define MELAS_WORD_BYTES BEARS_MESSAGE_BYTES
#define melas_encode(word) ((void)0)
#define melas_correct(word) ((void)0)
#endif

#endif
