#ifndef MICROKEM_WIPE_H
#define MICROKEM_WIPE_H

/* What surrounds the work of every public function. C cannot wipe its own spilled registers, and
 * how deep they lie depends on the compiler, its flags, the callbacks and the interrupts. So on AVR
 * no depth is assumed: all the free stack is zeroed. Elsewhere the stack's end cannot be known, and
 * a generous fixed depth is. */

#include "common/frames.h"
#include "library/MicroKem.h"
#include <stdbool.h>

#ifdef __AVR__

#include <avr/io.h>

/* `end`, or the end of this buffer if that lies higher and under the stack. A debugger puts the
 * buffers of a call in free RAM, where they must survive. */
NO_FRAME uintptr_t microkem_beyond(uintptr_t end, const void *buffer, size_t bytes) {
    const uintptr_t own_end = (uintptr_t)buffer + bytes;
    return buffer && own_end > end && own_end <= SP ? own_end : end;
}

/* Where the free stack begins, which is never below `buffers_end`. 0 if that is unknown. */
uintptr_t microkem_free_stack(uintptr_t buffers_end);

/* Zeroes the scratch registers, and the stack from `start` up to the stack pointer. */
int microkem_wipe_from(int status, uintptr_t start);

NO_FRAME bool microkem_has_stack(uintptr_t buffers_end, uint16_t bytes) {
    const uintptr_t start = microkem_free_stack(buffers_end);
    return start != 0 && SP >= start && SP - start >= bytes;
}

/* The floor is asked for again, since a callback may have grown the heap. */
#define MICROKEM_WIPE(status, buffers_end, depth)                                                  \
    microkem_wipe_from(status, microkem_free_stack(buffers_end))

#else

#define microkem_beyond(end, buffer, bytes) 0
#define microkem_has_stack(buffers_end, bytes) ((void)(buffers_end), true)

/* Zeroes the `depth` bytes of stack below the caller's. */
int microkem_wipe_depth(int status, size_t depth);
#define MICROKEM_WIPE(status, buffers_end, depth) FRESH (&microkem_wipe_depth)(status, depth)

/* With a vector unit, gcc -O3 packs ML-KEM-1024's capsule in a frame of 3 KB. */
#if defined(__SSE2__) || defined(__ARM_NEON)
#define WIDE_DEPTH 4864
#else
#define WIDE_DEPTH 3328
#endif

#endif

/* A public function's body. `least` is the stack that the work needs on AVR, and `depth` the most
 * that it needs elsewhere. FRESH hides which function is called: inlined, the work would leave its
 * secrets in this frame, which is not wiped. */
#define MICROKEM_RUN(work, arguments, buffers_end, secret, secret_bytes, least, depth)             \
    const uintptr_t end = buffers_end;                                                             \
    if (!microkem_has_stack(end, least)) {                                                         \
        microkem_erase(secret, secret_bytes);                                                      \
        return MICROKEM_NO_STACK;                                                                  \
    }                                                                                              \
    const int status = FRESH(&work) arguments;                                                     \
    return MICROKEM_WIPE(status, end, depth)

#endif
