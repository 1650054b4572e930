/* The scheme's sampler reaches a variance of 1. Above that the lab plainly adds up several of its
 * elements, since the variances of independent digits add. */
#define OWN_VARIANCE_LIMIT 128
/* A source has at most 2d + 1 = 9 elements, so further parts can take the indices above them. */
#define PART_STRIDE 16

static uint8_t part_variance;

#undef BEARS_VARIANCE
#define BEARS_VARIANCE part_variance
#define sample_noise sample_part
#include "threebears/sample.c"
#undef sample_noise

static uint16_t take_part(uint16_t left) {
    part_variance = left < OWN_VARIANCE_LIMIT ? left : OWN_VARIANCE_LIMIT;
    return left - part_variance;
}

void sample_noise(element *e, const noise_source *source, uint8_t index) {
    uint16_t left = take_part(lab.variance);
    sample_part(e, source, index);
    while (left > 0) {
        element part;
        left = take_part(left);
        index += PART_STRIDE;
        sample_part(&part, source, index);
        element_add(e, &part);
        element_reduce(e);
    }
}
