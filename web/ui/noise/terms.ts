export const TERMS = {
  noise:
    'Small random numbers added to the key and the capsule. They hide the secrets, and leave Alice and Bob with slightly different digits.',
  dimension:
    'How many 3120-bit numbers a secret has: 2 for BabyBear, 3 for MamaBear and 4 for PapaBear.',
  variance: 'The mean square of a noise digit. More makes attacks harder, and failures likelier.',
  digit: 'Ten bits of a 3120-bit number, so 0 to 1023. Each message bit rides on one digit.',
  offset:
    "How far Alice's digit is from the one that Bob's nibble stands for: the noise plus the rounding error. Past 256 either way, she misreads the bit.",
  convolution:
    'Working out the distribution of a sum from those of its terms, by adding up every way to reach each value.',
  interval:
    "Wilson's 95% confidence interval: the true rates that the count is consistent with. One such interval in twenty misses.",
  clarifier:
    'The factor λ − 1 = 1/λ in every product. It centres the product, so that neither end has to fold twice.',
  plainSampler:
    "The scheme's own sampler reaches a variance of 1. Above that, the lab adds up several of its outputs.",
  syndrome:
    'An 18-bit checksum of the word. It is zero for a code word, and depends only on the errors.',
  lattice: "The draft's estimate of the work of a lattice attack, in bits.",
  ccaAttack: "The draft's estimate of the work of an attack that hunts for failures, in bits.",
  nistClass: "NIST's security category, from I (AES-128) to V (AES-256), as the draft claims it.",
} as const;
