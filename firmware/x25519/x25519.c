/* The Montgomery ladder of RFC 7748, Section 5, with its names for the intermediate values. */
#include "x25519/x25519.h"

#include "common/constant_time.h"
#include "x25519/field.h"
#include <string.h>

/* Timelines show a phase only if it stays a function. */
#define PHASE __attribute__((noinline))

/* Clamping sets bit 254 of the scalar, and clears those above it and the lowest three. */
#define TOP_BIT 254
#define LOWEST_BIT 3

/* The point whose u is x / z. */
typedef struct {
    field x, z;
} projective;

/* out = (x + z, x - z), the form in which both formulas take a point. */
static void sum_and_difference(projective *out, const projective *p) {
    field_add(out->x, p->x, p->z);
    field_subtract(out->z, p->x, p->z);
}

/* out = 2P, from P's sum and difference. `scratch` may be `in`. */
static void double_point(projective *out, const projective *in, projective *scratch) {
    uint8_t *const aa = out->x, *const bb = out->z, *const e = scratch->x, *const t = scratch->z;
    field_square(aa, in->x);
    field_square(bb, in->z);
    field_subtract(e, aa, bb);
    /* AA + 121665 E = BB + 121666 E, and 121666 = 254 (1 + 2 (1 + 238)). */
    field_add_multiple(t, e, e, 238);
    field_add_multiple(t, e, t, 2);
    field_add_multiple(t, bb, t, 254);
    field_multiply(out->x, aa, bb);
    field_multiply(out->z, e, t);
}

/* out = P + Q, from their sums and differences and the u of P - Q. */
static void add_points(projective *out, const projective in[2], const field u, field scratch) {
    uint8_t *const da = scratch, *const cb = out->z;
    field_multiply(da, in[1].z, in[0].x);
    field_multiply(cb, in[1].x, in[0].z);
    field_add(out->x, da, cb);
    field_subtract(out->z, da, cb);
    field_square(out->x, out->x);
    field_square(out->z, out->z);
    field_multiply(out->z, out->z, u);
}

static inline uint8_t bit_of(const uint8_t *scalar, uint8_t index) {
    return (scalar[index / 8] >> (index % 8)) & 1;
}

/* forms[index]. A cache would reveal that address, so where there may be one, it is copied. */
#ifdef __AVR__
#define CHOSEN_FORM(forms, index) &forms[ct_opaque(index)]
#else
#define CHOSEN_FORM(forms, index)                                                                  \
    (ct_copy_if(ct_mask_if_odd(index), (uint8_t *)forms, (uint8_t *)&forms[1], sizeof *forms),     \
     forms)
#endif

/* rungs[0] = the clamped scalar times the point at u.
 *
 * With k the bits read so far, the rungs are kP and (k + 1)P. A step doubles one and adds the two.
 * The double always goes in rungs[0], so they are the other way round after a 1 bit. Nothing is
 * swapped: the sum is the same either way, and an index picks the one to double. */
PHASE static void x25519_ladder(projective rungs[2], const uint8_t *scalar, const field u) {
    projective forms[2];

    /* The top bit is 1, which gives 2P and P. */
    memcpy(rungs[1].x, u, FIELD_BYTES);
    memset(rungs[1].z, 0, FIELD_BYTES);
    rungs[1].z[0] = 1;
    sum_and_difference(&forms[0], &rungs[1]);
    double_point(&rungs[0], &forms[0], &forms[0]);

    uint8_t previous = 1;
    for (uint8_t index = TOP_BIT; index-- > 0;) {
        const uint8_t bit = index >= LOWEST_BIT ? bit_of(scalar, index) : 0;
        sum_and_difference(&forms[0], &rungs[0]);
        sum_and_difference(&forms[1], &rungs[1]);
        if (index >= LOWEST_BIT) { /* below it, nothing needs the sum */
            add_points(&rungs[1], forms, u, rungs[0].x);
        }
        double_point(&rungs[0], CHOSEN_FORM(forms, bit ^ previous), &forms[0]);
        previous = bit;
    }
}

/* out = a^(2^squarings) * b. `out` may be a, but not b. */
static void square_and_multiply(field out, const field a, uint8_t squarings, const field b) {
    field_square(out, a);
    while (--squarings) {
        field_square(out, out);
    }
    field_multiply(out, out, b);
}

/* z = z^(p - 2), which is 1 / z, or 0 for 0. 254 squarings and 11 multiplications.
 * A comment [n] means z^(2^n - 1), an exponent of n ones. */
PHASE static void x25519_invert(field z) {
    field z11, s, t;
    field_square(z11, z);
    square_and_multiply(s, z11, 2, z); /* z^9 */
    field_multiply(z11, z11, s);
    square_and_multiply(t, z11, 1, s); /* [5] */
    square_and_multiply(s, t, 5, t);   /* [10] */
    square_and_multiply(t, s, 10, s);  /* [20] */
    square_and_multiply(z, t, 20, t);  /* [40] */
    square_and_multiply(z, z, 10, s);  /* [50] */
    square_and_multiply(t, z, 50, z);  /* [100] */
    square_and_multiply(s, t, 100, t); /* [200] */
    square_and_multiply(s, s, 50, z);  /* [250] */
    square_and_multiply(z, s, 5, z11); /* 2^255 - 32 + 11 */
}

/* out = a mod p, for a below 2p. a >= p exactly when a + 19 reaches bit 255. */
static void encode(field out, const field a) {
    uint16_t carry = 19;
    for (uint8_t i = 0; i < FIELD_BYTES; i++) {
        carry += a[i];
        out[i] = (uint8_t)carry;
        carry >>= 8;
    }
    const uint8_t was_below_p = ct_mask_if_zero(out[FIELD_BYTES - 1] & 0x80);
    out[FIELD_BYTES - 1] &= 0x7f;
    ct_copy_if(was_below_p, out, a, FIELD_BYTES);
}

int x25519_multiply(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES],
                    const uint8_t point[X25519_BYTES]) {
    field u;
    projective rungs[2];

    memcpy(u, point, FIELD_BYTES);
    u[FIELD_BYTES - 1] &= 0x7f;
    x25519_ladder(rungs, scalar, u);
    x25519_invert(rungs[0].z);
    field_multiply(u, rungs[0].x, rungs[0].z);
    encode(out, u);
    return 0;
}

void x25519_multiply_base(uint8_t out[X25519_BYTES], const uint8_t scalar[X25519_BYTES]) {
    memset(out, 0, X25519_BYTES);
    out[0] = 9;
    x25519_multiply(out, scalar, out);
}
