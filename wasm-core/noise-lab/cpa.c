#undef BEARS_CCA
#define BEARS_CCA 0
#define bears_keygen cpa_keygen
#define bears_encaps cpa_encaps
#define bears_decaps cpa_decaps
#include "watched-kem.h"
