#include "common/flash.h"
#include "rlizard/sha512.h"
#include "rlizard/words.h"

/* The first 64 bits of the fractions of the square roots of the first 8 primes. */
const uint8_t sha512_initial_state[SHA512_STATE_BYTES] IN_FLASH = {
    WORD(0x6a09e667f3bcc908), WORD(0xbb67ae8584caa73b), WORD(0x3c6ef372fe94f82b),
    WORD(0xa54ff53a5f1d36f1), WORD(0x510e527fade682d1), WORD(0x9b05688c2b3e6c1f),
    WORD(0x1f83d9abfb41bd6b), WORD(0x5be0cd19137e2179),
};

/* Likewise for the cube roots of the first 80. */
const uint8_t sha512_round_constants[8 * SHA512_ROUNDS] IN_FLASH = {
    WORD(0x428a2f98d728ae22), WORD(0x7137449123ef65cd), WORD(0xb5c0fbcfec4d3b2f),
    WORD(0xe9b5dba58189dbbc), WORD(0x3956c25bf348b538), WORD(0x59f111f1b605d019),
    WORD(0x923f82a4af194f9b), WORD(0xab1c5ed5da6d8118), WORD(0xd807aa98a3030242),
    WORD(0x12835b0145706fbe), WORD(0x243185be4ee4b28c), WORD(0x550c7dc3d5ffb4e2),
    WORD(0x72be5d74f27b896f), WORD(0x80deb1fe3b1696b1), WORD(0x9bdc06a725c71235),
    WORD(0xc19bf174cf692694), WORD(0xe49b69c19ef14ad2), WORD(0xefbe4786384f25e3),
    WORD(0x0fc19dc68b8cd5b5), WORD(0x240ca1cc77ac9c65), WORD(0x2de92c6f592b0275),
    WORD(0x4a7484aa6ea6e483), WORD(0x5cb0a9dcbd41fbd4), WORD(0x76f988da831153b5),
    WORD(0x983e5152ee66dfab), WORD(0xa831c66d2db43210), WORD(0xb00327c898fb213f),
    WORD(0xbf597fc7beef0ee4), WORD(0xc6e00bf33da88fc2), WORD(0xd5a79147930aa725),
    WORD(0x06ca6351e003826f), WORD(0x142929670a0e6e70), WORD(0x27b70a8546d22ffc),
    WORD(0x2e1b21385c26c926), WORD(0x4d2c6dfc5ac42aed), WORD(0x53380d139d95b3df),
    WORD(0x650a73548baf63de), WORD(0x766a0abb3c77b2a8), WORD(0x81c2c92e47edaee6),
    WORD(0x92722c851482353b), WORD(0xa2bfe8a14cf10364), WORD(0xa81a664bbc423001),
    WORD(0xc24b8b70d0f89791), WORD(0xc76c51a30654be30), WORD(0xd192e819d6ef5218),
    WORD(0xd69906245565a910), WORD(0xf40e35855771202a), WORD(0x106aa07032bbd1b8),
    WORD(0x19a4c116b8d2d0c8), WORD(0x1e376c085141ab53), WORD(0x2748774cdf8eeb99),
    WORD(0x34b0bcb5e19b48a8), WORD(0x391c0cb3c5c95a63), WORD(0x4ed8aa4ae3418acb),
    WORD(0x5b9cca4f7763e373), WORD(0x682e6ff3d6b2b8a3), WORD(0x748f82ee5defb2fc),
    WORD(0x78a5636f43172f60), WORD(0x84c87814a1f0ab72), WORD(0x8cc702081a6439ec),
    WORD(0x90befffa23631e28), WORD(0xa4506cebde82bde9), WORD(0xbef9a3f7b2c67915),
    WORD(0xc67178f2e372532b), WORD(0xca273eceea26619c), WORD(0xd186b8c721c0c207),
    WORD(0xeada7dd6cde0eb1e), WORD(0xf57d4f7fee6ed178), WORD(0x06f067aa72176fba),
    WORD(0x0a637dc5a2c898a6), WORD(0x113f9804bef90dae), WORD(0x1b710b35131c471b),
    WORD(0x28db77f523047d84), WORD(0x32caab7b40c72493), WORD(0x3c9ebe0a15c9bebc),
    WORD(0x431d67c49c100d4c), WORD(0x4cc5d4becb3e42b6), WORD(0x597f299cfc657e2a),
    WORD(0x5fcb6fab3ad6faec), WORD(0x6c44198c4a475817),
};
