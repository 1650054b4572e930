/* Makes the calls that qemu.ts has listed at the start of RAM, and then prints that RAM. It lies
 * above the image, so that nothing of it is counted. */
#include <stdint.h>

typedef struct {
    uint32_t (*function)(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);
    uint32_t arguments[5];
    uint32_t status;
} listed_call;

typedef struct {
    uint32_t bytes; /* of the list and the buffers after it */
    uint32_t count;
    listed_call calls[];
} call_list;

/* The context of a streaming function's callbacks. */
typedef struct {
    const uint8_t *message;
    uint8_t *written;
} wire;

int read_wire(wire *context, uint16_t offset, uint8_t *bytes, uint8_t count) {
    while (count--) {
        *bytes++ = context->message[offset++];
    }
    return 0;
}

int write_wire(wire *context, const uint8_t *bytes, uint8_t count) {
    while (count--) {
        *context->written++ = *bytes++;
    }
    return 0;
}

/* ARM's semihosting, by which a program asks its debugger for something. */
enum { OPEN_FILE = 1, WRITE_FILE = 5, STOP_PROGRAM = 0x18, FOR_WRITING = 5, ENDED_WELL = 0x20026 };

static uint32_t ask_qemu(uint32_t request, const void *parameters) {
    register uint32_t result __asm__("r0") = request;
    register const void *block __asm__("r1") = parameters;
    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
    return result;
}

/* Marks the end of a call, with the stack pointer as the call found it. */
__attribute__((noinline)) void call_ended(void) {
    __asm__ volatile("");
}

void make_calls(call_list *list) {
    for (listed_call *call = list->calls; call != list->calls + list->count; call++) {
        const uint32_t *a = call->arguments;
        call->status = call->function(a[0], a[1], a[2], a[3], a[4]);
        call_ended();
    }
    static const char name[] = "ram.bin";
    const uint32_t opening[] = {(uint32_t)name, FOR_WRITING, sizeof name - 1};
    const uint32_t writing[] = {ask_qemu(OPEN_FILE, opening), (uint32_t)list, list->bytes};
    ask_qemu(WRITE_FILE, writing);
    ask_qemu(STOP_PROGRAM, (const void *)ENDED_WELL);
}

__attribute__((naked)) void _start(void) {
    __asm__("mov r0, #0x20000000\n\t"
            "add r1, r0, #0x400000\n\t"
            "mov sp, r1\n\t"
            "b make_calls");
}
