#ifndef RLIZARD_WORDS_H
#define RLIZARD_WORDS_H

/* A 64-bit constant as the eight bytes of an initialiser, least significant first. */
#define BYTE_OF(word, n) (uint8_t)((uint64_t)(word) >> 8 * (n))
#define WORD(w)                                                                                    \
    BYTE_OF(w, 0), BYTE_OF(w, 1), BYTE_OF(w, 2), BYTE_OF(w, 3), BYTE_OF(w, 4), BYTE_OF(w, 5),      \
        BYTE_OF(w, 6), BYTE_OF(w, 7)

#endif
