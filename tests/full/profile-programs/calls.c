/* Every way of entering and leaving a function that the profiler must follow. */
#include <setjmp.h>
#include <stdint.h>

#define KEPT __attribute__((noinline, noclone, used, externally_visible))

volatile uint8_t sink;
static jmp_buf escape;

KEPT uint16_t fibonacci(uint8_t n) {
    if (n < 2) {
        return n;
    }
    const uint16_t sum = fibonacci(n - 1) + fibonacci(n - 2);
    sink = (uint8_t)sum; /* keeps both calls real */
    return sum;
}

KEPT void leaf(uint8_t value) {
    sink = value;
}

KEPT void tail_calls(uint8_t value) {
    leaf(value + 1);
}

KEPT void big_frame(void) {
    volatile uint8_t barely_used[300];
    barely_used[299] = sink;
    leaf(barely_used[299]);
    sink = 0;
}

KEPT void small_frame(void) {
    volatile uint16_t local = sink;
    sink = (uint8_t)local;
}

KEPT uint32_t many_registers(uint32_t a, uint32_t b, uint32_t c) {
    leaf(1);
    return a / b + b * c + (c ^ a);
}

KEPT void dispatch(uint8_t choice) {
    switch (choice) {
    case 0:
        sink += 3;
        break;
    case 1:
        sink ^= 5;
        break;
    case 2:
        sink -= 7;
        break;
    case 3:
        sink |= 9;
        break;
    case 4:
        sink &= 11;
        break;
    case 5:
        sink <<= 1;
        break;
    case 6:
        sink >>= 1;
        break;
    case 7:
        sink *= 3;
        break;
    case 8:
        sink = ~sink;
        break;
    }
}

KEPT void gives_up(uint8_t depth) {
    if (depth == 0) {
        longjmp(escape, 1);
    }
    gives_up(depth - 1);
    sink = depth;
}

static void (*volatile callback)(uint8_t) = leaf;

KEPT void work(void) {
    sink = (uint8_t)fibonacci(10);
    tail_calls(sink);
    big_frame();
    small_frame();
    sink = (uint8_t)many_registers(1000000 + sink, 77 + sink, sink);
    for (uint8_t i = 0; i < 9; i++) {
        dispatch(i);
    }
    if (setjmp(escape) == 0) {
        gives_up(3);
    }
    callback(sink);
    sink = 0;
}

int main(void) {
    work();
    return 0;
}
