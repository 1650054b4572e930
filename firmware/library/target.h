#ifndef MICROKEM_TARGET_H
#define MICROKEM_TARGET_H

/* There is assembly for a classic AVR with a multiplier and more than 8 KB of flash, and for a
 * Cortex-M4 or M7. Any other processor gets portable C, as does a build that defines
 * MICROKEM_PORTABLE. */
#ifndef MICROKEM_PORTABLE
#if defined __AVR_HAVE_MUL__ && defined __AVR_HAVE_JMP_CALL__ && !defined __AVR_XMEGA__
#define MICROKEM_CLASSIC_AVR 1
#elif defined __ARM_ARCH_7EM__
#define MICROKEM_CORTEX_M4 1
#else
#define MICROKEM_PORTABLE 1
#endif
#endif

#endif
