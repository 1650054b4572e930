// This is not a key, and the library refuses it. Replace all of this file with the server_key.h
// that "node microkem.js keygen" writes, or "node microkem.js header FILE" for a key that you have.
const uint8_t SERVER_KEY[MLKEM768_PUBLIC_KEY_BYTES] PROGMEM = {0xff, 0xff};
