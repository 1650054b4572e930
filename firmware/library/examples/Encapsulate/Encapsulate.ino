// The board holds a server's ML-KEM-768 public key in flash, and sends the server a capsule.
// Both then hold the same secret, which never crossed the line. Only that server can get it.
//
// 1. Give the board a seed, once, with the example Seed.
// 2. Run in the library's extras folder:  node microkem.js keygen
//    That writes server_key.h. Paste all of it over the tab server_key.h of this sketch.
// 3. Upload this, and run in the same folder:  node microkem.js exchange PORT
//
// The board learns that it has reached the server, but the server does not learn who the board is.

#include <MicroKem.h>
#include "server_key.h"

const uint16_t GENERATOR_ADDRESS = 0;  // in EEPROM, as in the example Seed
const int TIMED_OUT = -2;
const int SECRETS_DIFFER = 1;

uint8_t secret[MICROKEM_SECRET_BYTES];

// The library calls this for each piece of the public key.
int readKey(void *, uint16_t offset, uint8_t *bytes, uint8_t count) {
  memcpy_P(bytes, SERVER_KEY + offset, count);
  return 0;
}

// It calls this with each piece of the capsule.
int send(void *, const uint8_t *bytes, uint8_t count) {
  Serial.write('>');
  Serial.write(count);
  Serial.write(bytes, count);
  return 0;
}

// Asks the PC for some bytes, and waits for them.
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
  Serial.println(F("# ready Encapsulate"));
  char start[] = "start";
  if (!Serial.find(start)) return;

  uint8_t coins[32];
  int status = microkem_random(coins, sizeof coins);
  if (status == 0) status = mlkem768_stream_enc(send, readKey, NULL, secret, coins);
  microkem_erase(coins, sizeof coins);
  if (status == 0) status = compareHashes();

  digitalWrite(LED_BUILTIN, status == 0);  // If status is 0, use the secret here.

  microkem_erase(secret, sizeof secret);
  Serial.print(F("# status "));
  Serial.println(status);
}
