/* Runs an ELF in simavr and prints what it sends on USART0, after a line of dashes.
 * Usage: simavr-uart MCU FILE MAX_CYCLES */
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>

static void print_byte(struct avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq;
    (void)unused;
    putchar((int)byte);
}

static void skip_waiting(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr;
    (void)cycles;
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    avr_t *avr = argc == 4 ? avr_make_mcu_by_name(argv[1]) : NULL;
    if (avr == NULL || elf_read_firmware(argv[2], &firmware) != 0) {
        return 2;
    }
    avr_init(avr);
    firmware.frequency = 16000000;
    avr_load_firmware(avr, &firmware);

    /* By default simavr waits in real time, both in a sleep and when the UART is polled. */
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr->sleep = skip_waiting;
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
                            print_byte, NULL);

    puts("-----");
    const avr_cycle_count_t limit = strtoull(argv[3], NULL, 10);
    int state = cpu_Running;
    while (state != cpu_Done && state != cpu_Crashed && avr->cycle < limit) {
        state = avr_run(avr);
    }
    return state == cpu_Done ? 0 : 1;
}
