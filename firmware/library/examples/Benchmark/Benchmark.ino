// Times ML-KEM-768 on this board, and checks its answers. It needs no seed and no program on a PC:
// upload it, and open the Serial Monitor at 115200 baud.
//
// Every input is zeros, so that the answers are known. Real coins must come from microkem_random.

#include <MicroKem.h>

uint8_t coins[64];
uint8_t key[MICROKEM_STREAM_KEY_BYTES];
uint8_t secret[MICROKEM_SECRET_BYTES];
unsigned long began;

int discard(void *, const uint8_t *, uint8_t) {
  return 0;
}

// Zeros are a valid public key. As a capsule they are rejected, which takes as long as accepting.
int readZeros(void *, uint16_t, uint8_t *bytes, uint8_t count) {
  memset(bytes, 0, count);
  return 0;
}

void begin(const __FlashStringHelper *name) {
  Serial.print(name);
  Serial.flush();  // or sending the name would be timed too
  began = micros();
}

void finish(int status, const uint8_t *answer, uint32_t firstBytes) {
  Serial.print((micros() - began) / 1000);
  bool right = status == 0 && memcmp(answer, &firstBytes, sizeof firstBytes) == 0;
  Serial.println(right ? F(" ms, right") : F(" ms, WRONG"));
}

void setup() {
  Serial.begin(115200);

  begin(F("Key generation: "));
  finish(mlkem768_stream_keypair(discard, NULL, key, coins), key + 64, 0x8b1af807);

  begin(F("Encapsulation: "));
  finish(mlkem768_stream_enc(discard, readZeros, NULL, secret, coins), secret, 0xf053b074);

  begin(F("Decapsulation: "));
  finish(mlkem768_stream_dec(readZeros, NULL, secret, key), secret, 0xfac61904);
}

void loop() {}
