/* What the test's generated calls need. Memcheck reports any branch or address that depends on a
 * byte which is marked as undefined, so secrets are marked so. */
#include <MicroKem.h>
#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

static const uint8_t *message;
static uint8_t written[2048];
static size_t written_bytes;

static int give(void *context, const uint8_t *bytes, uint8_t count) {
    (void)context;
    while (count--) {
        written[written_bytes++] = *bytes++;
    }
    return 0;
}

static int take(void *context, uint16_t offset, uint8_t *bytes, uint8_t count) {
    (void)context;
    while (count--) {
        *bytes++ = message[offset++];
    }
    return 0;
}

static void show(const void *bytes, size_t count) {
    VALGRIND_MAKE_MEM_DEFINED(bytes, count);
    for (size_t i = 0; i < count; i++) {
        printf("%02x", ((const uint8_t *)bytes)[i]);
    }
    printf(" ");
}

#define WATCHED_BYTES 16384
#define PAINT 0xc3

/* Paints the stack below the caller, or else copies what a call has left there. */
static uint8_t left[WATCHED_BYTES];
static __attribute__((noinline)) void visit_stack(int painting) {
    uint8_t area[WATCHED_BYTES];
    volatile uint8_t *byte = area;
    __asm__("" : "+r"(byte));
    for (size_t i = 0; i < WATCHED_BYTES; i++) {
        if (painting) {
            byte[i] = PAINT;
        } else {
            left[i] = byte[i];
        }
    }
}

/* The linker sends the library's wiping here first, to see how deep the work went. */
static uint16_t used_and_wiped[2];
int __real_microkem_wipe_depth(int status, size_t depth);
int __wrap_microkem_wipe_depth(int status, size_t depth) {
    const volatile uint8_t *top = __builtin_frame_address(0);
    size_t used = RUNNING_ON_VALGRIND ? 0 : WATCHED_BYTES - 512;
    while (used > 0 && *(top - used) == PAINT) {
        used--;
    }
    used_and_wiped[0] = (uint16_t)used;
    used_and_wiped[1] = (uint16_t)depth;
    return __real_microkem_wipe_depth(status, depth);
}
