/* ML-KEM's host build needs only memory for its arguments: ml-kem/kem.c has the entry points. */
#include <stdint.h>

/* Key generation needs the most: 2,496 bytes. */
uint8_t host_arguments[4096];
