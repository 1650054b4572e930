/* The noise lab is the firmware's C with variables where an image has constants. The build puts
 * this header before every file. */
#ifndef LAB_PARAMETERS_H
#define LAB_PARAMETERS_H

#include <stdint.h>

typedef struct {
    uint8_t dimension;
    uint16_t variance; /* times 128 */
    uint8_t check_bits;
    uint8_t cca;
    uint8_t rounding_bits; /* of each digit that the capsule keeps */
} lab_parameters;

extern lab_parameters lab;

#define BEARS_DIMENSION lab.dimension
#define BEARS_VARIANCE lab.variance
#define BEARS_CCA lab.cca
#define BEARS_STORE_NOISE 1

/* The Melas code is always linked, so its header must see the usual number of check bits. */
#include "threebears/melas.h"
enum { MELAS_CHECK_BITS = BEARS_CHECK_BITS, SCHEME_ROUNDING_BITS = BEARS_NIBBLE_BITS };
#undef BEARS_CHECK_BITS
#define BEARS_CHECK_BITS lab.check_bits
#undef BEARS_NIBBLE_BITS
#define BEARS_NIBBLE_BITS lab.rounding_bits
#undef BEARS_NIBBLE_BYTES
#define BEARS_NIBBLE_BYTES ((BEARS_NIBBLE_BITS * BEARS_NIBBLES + 7) / 8)

#endif
