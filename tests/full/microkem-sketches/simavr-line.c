/* Runs a sketch in simavr until it has sent so many bytes. Then prints those and its EEPROM, in
 * hex. Usage: simavr-line MCU FILE EEPROM BYTES [COUNT:ANSWER]... Each ANSWER, in hex, is sent once
 * the sketch has sent COUNT bytes. */
#include <simavr/avr_eeprom.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t output[8192];
static size_t output_bytes;

static void hear(struct avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq;
    (void)unused;
    output[output_bytes++ % sizeof output] = (uint8_t)byte;
}

static size_t from_hex(uint8_t *bytes, const char *hex) {
    size_t count = 0;
    while (hex[2 * count] && sscanf(hex + 2 * count, "%2hhx", &bytes[count]) == 1) {
        count++;
    }
    return count;
}

static void print_hex(const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%02x", bytes[i]);
    }
    putchar('\n');
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    static uint8_t cells[4096];
    avr_t *avr = argc >= 5 ? avr_make_mcu_by_name(argv[1]) : NULL;
    if (avr == NULL || elf_read_firmware(argv[2], &firmware) != 0) {
        return 2;
    }
    avr_init(avr);
    firmware.frequency = 16000000;
    avr_load_firmware(avr, &firmware);
    avr_eeprom_desc_t eeprom = {cells, 0, (uint32_t)from_hex(cells, argv[3])};
    avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &eeprom);

    uint32_t flags = 0; /* or simavr waits in real time while the UART is polled */
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_t *input = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), hear,
                            NULL);

    for (int turn = 5; turn <= argc; turn++) {
        char *rest;
        const size_t count = strtoul(argv[turn < argc ? turn : 4], &rest, 10);
        while (output_bytes < count) {
            if (avr_run(avr) != cpu_Running || avr->cycle > 100000000) {
                return 1;
            }
        }
        uint8_t answer[256];
        const size_t answer_bytes = *rest ? from_hex(answer, rest + 1) : 0;
        for (size_t i = 0; i < answer_bytes; i++) {
            avr_raise_irq(input, answer[i]);
        }
    }
    avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &eeprom);
    print_hex(output, output_bytes);
    print_hex(eeprom.ee, eeprom.size);
    return 0;
}
