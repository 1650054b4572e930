#include "ml-kem/kem.h"

#include "common/constant_time.h"
#include "common/probe.h"
#include "ml-kem/encode.h"
#include "ml-kem/hash.h"
#include "ml-kem/pke.h"
#include <string.h>

int mlkem_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    mlkem_pke_keygen(pk, sk, coins);
    memcpy(sk + MLKEM_DK_EK, pk, MLKEM_EK_BYTES);
    mlkem_hash_key(sk + MLKEM_DK_HASH, pk);
    memcpy(sk + MLKEM_DK_Z, coins + MLKEM_SEED_BYTES, MLKEM_SEED_BYTES);
    return 0;
}

int mlkem_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    uint8_t seed[MLKEM_SEED_BYTES]; /* H(ek), and then r */

    if (!mlkem_key_is_reduced(pk)) {
        memset(ct, 0, MLKEM_CAPSULE_BYTES);
        memset(ss, 0, MLKEM_SEED_BYTES);
        return -1;
    }
    PROBE_BUFFER("message-sent", "message", coins, MLKEM_SEED_BYTES);
    mlkem_hash_key(seed, pk);
    mlkem_derive_seeds(ss, seed, coins, seed, sizeof seed);
    mlkem_pke_encrypt(ct, NULL, pk, coins, seed);
    return 0;
}

/* All of sk counts as secret but for the matrix seed. So a key that fails its check goes through
 * the same steps as any other, and a mask clears the result. */
int mlkem_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const uint8_t *ek = sk + MLKEM_DK_EK;
    uint8_t message[MLKEM_SEED_BYTES];
    uint8_t hash[MLKEM_SEED_BYTES]; /* H(ek), then r, and then the secret of a rejection */

    DECLARE_PUBLIC_BUFFER(ek + MLKEM_EK_RHO, MLKEM_SEED_BYTES);
    mlkem_hash_key(hash, ek);
    const uint8_t key_passes =
        ct_mask_if_zero(ct_difference(hash, sk + MLKEM_DK_HASH, sizeof hash));

    mlkem_pke_decrypt(message, sk, ct);
    PROBE_BUFFER("message-received", "message", message, MLKEM_SEED_BYTES);
    mlkem_derive_seeds(ss, hash, message, hash, sizeof hash);
    const uint8_t difference = mlkem_pke_encrypt(NULL, ct, ek, message, hash);
    const uint8_t rejected = (uint8_t)~ct_mask_if_zero(difference);
    PROBE_SCALAR("verdict", "rejected", rejected);

    mlkem_rejection_secret(hash, sk + MLKEM_DK_Z, ct);
    ct_copy_if(rejected, ss, hash, MLKEM_SEED_BYTES);
    for (uint8_t i = 0; i < MLKEM_SEED_BYTES; i++) {
        ss[i] &= key_passes;
    }
    return (key_passes & 1) - 1;
}
