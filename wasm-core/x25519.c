/* The further entry point of the two host builds that have X25519. Nothing is wiped here. */
#include "x25519/x25519.h"

void x25519(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES],
            const uint8_t point[X25519_BYTES]) {
    x25519_multiply(out, scalar, point);
}
