// Calls the generator as the test asks, through three spare I/O registers.
#include <MicroKem.h>

uint8_t buffer[100];

// Every path that touches a secret, for the constant-time check.
extern "C" __attribute__((noinline, noclone, used)) void whole_life(const uint8_t *seed) {
  memcpy(buffer, seed, MICROKEM_RANDOM_SEED_BYTES);
  microkem_random_seed(0, buffer);
  microkem_random_begin(0);
  microkem_random(buffer, 40);
  microkem_random_seed(0, buffer);
}

int main() {
  for (;;) {
    uint16_t number = GPIOR1 | GPIOR2 << 8;
    switch (GPIOR0) {
      case 0: GPIOR0 = microkem_random_seed(number, buffer); break;
      case 1: GPIOR0 = microkem_random_begin(number); break;
      case 2: GPIOR0 = microkem_random(buffer, number); break;
      default: whole_life(buffer);
    }
  }
}
