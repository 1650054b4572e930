#ifndef MICROKEM_TARGET_H
#define MICROKEM_TARGET_H

/* The assembly is for a classic AVR with a multiplier and more than 8 KB of flash. Any other
 * processor gets portable C, as does a build that defines MICROKEM_PORTABLE. */
#if !defined __AVR_HAVE_MUL__ || !defined __AVR_HAVE_JMP_CALL__ || defined __AVR_XMEGA__
#undef MICROKEM_PORTABLE
#define MICROKEM_PORTABLE 1
#endif

#endif
