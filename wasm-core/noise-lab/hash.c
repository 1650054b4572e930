/* hash.c keeps the parameters in a constant table. It is compiled with zeros there, and the lab's
 * values are added as the table is read. */
#include "common/flash.h"

#undef BEARS_DIMENSION
#undef BEARS_VARIANCE
#undef BEARS_NIBBLE_BITS
#undef BEARS_CHECK_BITS
#undef BEARS_CCA
#define BEARS_DIMENSION 0
#define BEARS_VARIANCE 1 /* the table holds one less */
#define BEARS_NIBBLE_BITS 0
#define BEARS_CHECK_BITS 0
#define BEARS_CCA 0

static uint8_t variable_byte(size_t index) {
    const uint8_t block[16] = {
        [9] = lab.dimension,      [10] = (uint8_t)(lab.variance - 1),
        [11] = lab.rounding_bits, [12] = lab.check_bits,
        [13] = lab.cca,
    };
    return block[index];
}

#undef flash_byte
#define flash_byte(address) (*(address) + variable_byte((address)-parameter_block))

#include "threebears/hash.c"
