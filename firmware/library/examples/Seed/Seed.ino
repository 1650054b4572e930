// Gives the board its seed: 32 random bytes from your PC, from which all its keys will come.
// Upload this once, and run in the library's extras folder:  node microkem.js seed PORT
// Then upload another sketch. The seed is in EEPROM, which an upload over USB leaves alone.
//
// Whoever sees the seed can work out the board's secrets, so use a PC and a cable that you trust.

#include <MicroKem.h>

const uint16_t GENERATOR_ADDRESS = 0;  // in EEPROM, where it takes 80 bytes
const int TIMED_OUT = -2;
const int DAMAGED = 2;

uint8_t message[MICROKEM_RANDOM_SEED_BYTES + 16];  // the seed, and then a hash of it

int receiveSeed() {
  while (Serial.read() >= 0) {}  // whatever came unasked is junk
  Serial.write('<');
  Serial.write(sizeof message);
  if (Serial.readBytes(message, sizeof message) != sizeof message) return TIMED_OUT;

  // The hash keeps noise on the line, or typing in the Serial Monitor, from becoming the seed.
  uint8_t hash[16];
  int status = microkem_shake256(hash, sizeof hash, message, MICROKEM_RANDOM_SEED_BYTES);
  if (status != 0) return status;
  if (memcmp(hash, message + MICROKEM_RANDOM_SEED_BYTES, sizeof hash) != 0) return DAMAGED;

  return microkem_random_seed(GENERATOR_ADDRESS, message);
}

void setup() {
  Serial.begin(115200);
  Serial.setTimeout(1000);
}

void loop() {
  Serial.println(F("# ready Seed"));
  char start[] = "start";
  if (!Serial.find(start)) return;

  int status = receiveSeed();
  microkem_erase(message, sizeof message);  // Serial's own buffer has a copy until the next upload
  Serial.print(F("# status "));
  Serial.println(status);
}
