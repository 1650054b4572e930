#include "library/wipe.h"

void microkem_erase(void *bytes, size_t count) {
    for (volatile uint8_t *byte = bytes; count > 0; count--) {
        *byte++ = 0;
    }
}

#ifdef __AVR__

/* The end of static data, from avr-gcc's own linker script. */
extern uint8_t _end[];

/* The heap's two ends. Being weak, they do not bring malloc into a program that has none. */
extern char *__brkval __attribute__((weak));
extern char *__malloc_heap_start __attribute__((weak));

__attribute__((weak)) uint8_t *microkem_stack_floor(void) {
    uint8_t *floor = _end;
    /* A heap in external RAM lies above the stack, and is not in its way. */
    if (&__brkval && (uintptr_t)__malloc_heap_start <= SP && (uint8_t *)__brkval > floor) {
        floor = (uint8_t *)__brkval;
    }
    /* A stack inside the heap or static data is a task's, with other data just below it. */
    return (uintptr_t)floor <= SP ? floor : NULL;
}

OWN_FRAME uintptr_t microkem_free_stack(uintptr_t buffers_end) {
    const uintptr_t floor = (uintptr_t)microkem_stack_floor();
    return floor != 0 && buffers_end > floor ? buffers_end : floor;
}

#else

int microkem_wipe_depth(int status, size_t depth) {
    uint8_t area[depth];
    microkem_erase(area, depth);
    return status;
}

#endif
