/* The KEM's entry points for streaming ML-KEM on the host, whose callbacks use plain buffers. */
#include "ml-kem/stream.h"
#include <string.h>

typedef struct {
    const uint8_t *in;
    uint8_t *out;
} messages;

static int take(void *context, uint16_t offset, uint8_t *bytes, uint8_t count) {
    memcpy(bytes, ((messages *)context)->in + offset, count);
    return 0;
}

static int give(void *context, const uint8_t *bytes, uint8_t count) {
    messages *both = context;
    memcpy(both->out, bytes, count);
    both->out += count;
    return 0;
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return mlkem_stream_keygen(give, &(messages){NULL, pk}, sk, coins);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return mlkem_stream_encaps(give, take, &(messages){pk, ct}, ss, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return mlkem_stream_decaps(take, &(messages){ct, NULL}, ss, sk);
}
