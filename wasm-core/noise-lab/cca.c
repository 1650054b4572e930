#undef BEARS_CCA
#define BEARS_CCA 1
#define bears_keygen cca_keygen
#define bears_encaps cca_encaps
#define bears_decaps cca_decaps
#include "watched-kem.h"
