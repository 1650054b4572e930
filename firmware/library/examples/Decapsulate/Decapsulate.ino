// The board makes an ML-KEM-768 key pair and sends the public key to a PC. The PC answers with a
// capsule, which the board opens. Both then hold the same secret, which never crossed the line.
//
// 1. Give the board a seed, once, with the example Seed.
// 2. Upload this, and run in the library's extras folder:  node microkem.js exchange PORT
//
// This keeps out a listener, but neither side learns who the other is. See the example Encapsulate.

#include <MicroKem.h>

const uint16_t GENERATOR_ADDRESS = 0;  // in EEPROM, as in the example Seed
const int TIMED_OUT = -2;
const int SECRETS_DIFFER = 1;

uint8_t key[MICROKEM_STREAM_KEY_BYTES];
uint8_t secret[MICROKEM_SECRET_BYTES];

// The library calls this with each piece of the public key.
int send(void *, const uint8_t *bytes, uint8_t count) {
  Serial.write('>');
  Serial.write(count);
  Serial.write(bytes, count);
  return 0;
}

// It calls this for each piece of the capsule. Serial's buffer has only 64 bytes, and would
// overflow while the board computes, so the PC sends nothing until it is asked.
int receive(void *, uint16_t, uint8_t *bytes, uint8_t count) {
  while (Serial.read() >= 0) {}  // whatever came unasked is junk
  Serial.write('<');
  Serial.write(count);
  return Serial.readBytes(bytes, count) == count ? 0 : TIMED_OUT;
}

// Each side sends half of a hash of the secret. That shows that it has the secret, and hides it.
// Inlined, its buffers would take up stack during the whole exchange.
__attribute__((noinline)) int compareHashes() {
  uint8_t hash[7 + sizeof secret], theirs[16];
  memcpy_P(hash, PSTR("confirm"), 7);
  memcpy(hash + 7, secret, sizeof secret);
  int status = microkem_shake256(hash, 32, hash, sizeof hash);
  if (status == 0) status = send(NULL, hash, 16);
  if (status == 0) status = receive(NULL, 0, theirs, 16);
  uint8_t difference = 0;  // not memcmp, whose time tells how many bytes were right
  for (uint8_t i = 0; status == 0 && i < 16; i++) difference |= theirs[i] ^ hash[16 + i];
  if (difference != 0) status = SECRETS_DIFFER;
  microkem_erase(hash, sizeof hash);
  return status;
}

void setup() {
  pinMode(LED_BUILTIN, OUTPUT);
  Serial.begin(115200);
  Serial.setTimeout(1000);
  microkem_random_begin(GENERATOR_ADDRESS);  // if this fails, microkem_random says why
}

void loop() {
  Serial.println(F("# ready Decapsulate"));
  char start[] = "start";
  if (!Serial.find(start)) return;

  int status = microkem_random(key, 64);  // the key is made from these, in place
  if (status == 0) status = mlkem768_stream_keypair(send, NULL, key, key);
  if (status == 0) status = mlkem768_stream_dec(receive, NULL, secret, key);
  microkem_erase(key, sizeof key);
  if (status == 0) status = compareHashes();

  digitalWrite(LED_BUILTIN, status == 0);  // If status is 0, use the secret here.

  microkem_erase(secret, sizeof secret);
  Serial.print(F("# status "));
  Serial.println(status);
}
