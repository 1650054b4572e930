/* Calls one function of an image in simavr, as a second opinion on bytes, cycles and stack.
 *
 *   simavr-call MCU FILE FUNCTION EEPROM [HEX...]
 *
 * Each HEX is the contents of a buffer that an argument points to, and EEPROM is the hex of what is
 * stored there, which may be nothing. A HEX after < or > lies outside the chip, and comes in or
 * goes out by the port of firmware/common/port.s. The last line of output is JSON.
 * Nothing here is shared with the project's own simulator, the ELF loader included.
 * The benchmark defines BARE_LOOP, which leaves out the stack so as to time simavr alone. */
#include <simavr/avr_eeprom.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAX_CYCLES 250000000
#define FIRST_ARGUMENT_REGISTER 24
#define EECR 0x3f
#define EERE 1
#define GPIOR0 0x3e
#define GPIOR1 0x4a
#define GPIOR2 0x4b
#define MOST_ARGUMENTS 9

static void fail(const char *what, const char *detail) {
    fprintf(stderr, "%s: %s\n", what, detail);
    exit(1);
}

static uint32_t address_of(const elf_firmware_t *firmware, const char *name) {
    for (uint32_t i = 0; i < firmware->symbolcount; i++) {
        if (strcmp(firmware->symbol[i]->symbol, name) == 0) {
            return firmware->symbol[i]->addr;
        }
    }
    fail("no such symbol", name);
    return 0;
}

static uint16_t read_hex(uint8_t *bytes, const char *hex) {
    uint16_t count = 0;
    for (; hex[0] && hex[1]; hex += 2) {
        sscanf(hex, "%2hhx", &bytes[count++]);
    }
    return count;
}

/* The data sheet halts the CPU for four cycles after an EEPROM read. simavr leaves that out. */
static void stall_on_read(avr_t *avr, avr_io_addr_t address, uint8_t value, void *unused) {
    (void)address, (void)unused;
    avr->cycle += value & EERE ? 4 : 0;
}

static void store_in_eeprom(avr_t *avr, const char *hex) {
    static uint8_t bytes[4096];
    avr_eeprom_desc_t contents = {.ee = bytes, .size = read_hex(bytes, hex)};
    if (contents.size > 0) {
        avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &contents);
        avr_register_io_write(avr, EECR, stall_on_read, NULL);
    }
}

typedef struct {
    uint8_t bytes[4096];
    uint16_t offset;
} message;

static uint8_t give_byte(avr_t *avr, avr_io_addr_t address, void *in) {
    (void)avr, (void)address;
    message *m = in;
    return m->bytes[m->offset++ % sizeof m->bytes];
}

static void move_offset(avr_t *avr, avr_io_addr_t address, uint8_t value, void *in) {
    (void)avr, (void)address;
    message *m = in;
    m->offset = (uint16_t)(m->offset >> 8 | value << 8);
}

static void take_byte(avr_t *avr, avr_io_addr_t address, uint8_t value, void *out) {
    (void)avr, (void)address;
    message *m = out;
    m->bytes[m->offset++ % sizeof m->bytes] = value;
}

static uint8_t *connect_port(avr_t *avr, char sign) {
    static message in, out;
    if (sign == '>') {
        avr_register_io_write(avr, GPIOR2, take_byte, &out);
        return out.bytes;
    }
    avr_register_io_read(avr, GPIOR0, give_byte, &in);
    avr_register_io_write(avr, GPIOR1, move_offset, &in);
    return in.bytes;
}

static uint16_t stack_pointer(const avr_t *avr) {
    return avr->data[R_SPL] | avr->data[R_SPH] << 8;
}

static void step(avr_t *avr) {
    if (avr_run(avr) != cpu_Running || avr->cycle > MAX_CYCLES) {
        fail("simavr", "the program crashed or does not end");
    }
}

/* Whether the next instruction is an OUT to SPL or SPH. */
static bool writes_half_of_sp(const avr_t *avr) {
    const uint16_t opcode = (avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8) & 0xfe0f;
    return opcode == 0xbe0d || opcode == 0xbe0e;
}

/* Calls `entry` from where the chip stands, and gives the stack bytes that it used. */
static unsigned call(avr_t *avr, uint32_t entry) {
    const uint32_t caller_pc = avr->pc;
    const uint16_t caller_sp = stack_pointer(avr);
    uint16_t lowest = caller_sp;
    for (int i = 0; i < avr->address_size; i++) {
        avr->data[lowest--] = (uint8_t)(caller_pc / 2 >> 8 * i);
    }
    avr->data[R_SPL] = (uint8_t)lowest;
    avr->data[R_SPH] = lowest >> 8;
    avr->pc = entry;

#ifdef BARE_LOOP
    while (avr->pc != caller_pc && avr_run(avr) == cpu_Running) {
    }
    return 0;
#endif
    bool half_written = false;
    while (avr->pc != caller_pc || stack_pointer(avr) != caller_sp) {
        half_written ^= writes_half_of_sp(avr);
        step(avr);
        if (!half_written && stack_pointer(avr) < lowest) {
            lowest = stack_pointer(avr);
        }
    }
    return caller_sp - lowest;
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    if (argc < 5 || argc > 5 + MOST_ARGUMENTS) {
        fail("usage", "simavr-call MCU FILE FUNCTION EEPROM [HEX...]");
    }
    avr_t *avr = avr_make_mcu_by_name(argv[1]);
    if (!avr || elf_read_firmware(argv[2], &firmware) != 0) {
        fail("cannot load", argv[2]);
    }
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    const uint32_t main_address = address_of(&firmware, "main");
    while (avr->pc != main_address) {
        step(avr);
    }

    /* The linker's data addresses start at 0x800000. */
    uint16_t end = (uint16_t)address_of(&firmware, "_end");
    uint8_t *buffers[MOST_ARGUMENTS];
    uint16_t lengths[MOST_ARGUMENTS];
    for (int i = 5; i < argc; i++) {
        uint8_t *argument = avr->data + FIRST_ARGUMENT_REGISTER - 2 * (i - 5);
        argument[0] = (uint8_t)end;
        argument[1] = end >> 8;
        const bool outside = argv[i][0] == '<' || argv[i][0] == '>';
        buffers[i - 5] = outside ? connect_port(avr, argv[i][0]) : avr->data + end;
        lengths[i - 5] = read_hex(buffers[i - 5], argv[i] + outside);
        end += outside ? 0 : lengths[i - 5];
    }
    store_in_eeprom(avr, argv[4]);

    const avr_cycle_count_t start = avr->cycle;
    const clock_t began = clock();
    const unsigned stack_bytes = call(avr, address_of(&firmware, argv[3]));
    const double milliseconds = 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
    printf("\n{\"cycles\": %llu, \"stackBytes\": %u, \"milliseconds\": %f, \"buffers\": \"",
           (unsigned long long)(avr->cycle - start), stack_bytes, milliseconds);
    for (int i = 0; i < argc - 5; i++) {
        for (uint16_t at = 0; at < lengths[i]; at++) {
            printf("%02x", buffers[i][at]);
        }
    }
    puts("\"}");
    return 0;
}
