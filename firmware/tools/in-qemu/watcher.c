/* A plugin for QEMU. For each call that caller.c makes, it prints the number of instructions, a
 * hash of the path that they took, and a hash of the addresses that they read and wrote. Its
 * options are where the image ends, and the address of call_ended. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 1 of the interface, for which Debian ships no header. A block is a run of instructions
 * that is entered only at its first. */
int qemu_plugin_version = 1;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, void *block));
void qemu_plugin_register_vcpu_insn_exec_cb(void *instruction, void (*)(unsigned, void *),
                                            int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(void *instruction,
                                      void (*)(unsigned, uint32_t, uint64_t address, void *),
                                      int flags, int accesses, void *data);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const void *instruction);

enum { READS_AND_WRITES = 3 };

static uint64_t image_end, call_ended, instructions, path, addresses;

static uint64_t mixed(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static void on_instruction(unsigned cpu, void *address) {
    (void)cpu;
    if ((uintptr_t)address == call_ended) {
        printf("%" PRIu64 " %" PRIx64 " %" PRIx64 "\n", instructions, path, addresses);
        instructions = path = addresses = 0;
    } else {
        instructions++;
        path = mixed(path, (uintptr_t)address);
    }
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
    (void)cpu, (void)kind, (void)data;
    addresses = mixed(addresses, instructions << 32 | address);
}

static void on_block(uint64_t id, void *block) {
    (void)id;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        void *instruction = qemu_plugin_tb_get_insn(block, i);
        const uintptr_t address = qemu_plugin_insn_vaddr(instruction);
        if (address < image_end || address == call_ended) {
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_instruction, 0, (void *)address);
            qemu_plugin_register_vcpu_mem_cb(instruction, on_access, 0, READS_AND_WRITES, NULL);
        }
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int count, char **options) {
    (void)info, (void)count;
    image_end = strtoull(strchr(options[0], '=') + 1, NULL, 10);
    call_ended = strtoull(strchr(options[1], '=') + 1, NULL, 10);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_block);
    return 0;
}
