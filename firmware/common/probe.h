#ifndef PROBE_H
#define PROBE_H

/* Probes for C; see probe.inc. A probe emits no instruction, but it can nudge the optimiser, so
 * probes are always compiled in: the image that is explained is the image that is measured.
 * NO_PROBES leaves them out of a build that cannot find probe.inc, such as Arduino's. */

#if defined __AVR__ && !defined NO_PROBES

/* GCC prints a register operand as r24; the macros want its number. */
__asm__(".include \"common/probe.inc\"\n"
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,"
        "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        ".set .Lnumber_of_r\\n, \\n\n"
        ".endr");

/* Probe `name`, at which `field` is the `bytes` bytes that `pointer` points to. */
#define PROBE_BUFFER(name, field, pointer, bytes)                                                  \
    __asm__ volatile("PROBE " name "\n\tPROBE_MEMORY " field ", .Lnumber_of_%0, 0, %1"             \
                     :                                                                             \
                     : "r"(pointer), "n"(bytes)                                                    \
                     : "memory")

/* Probe `name`, at which `field` is the unsigned scalar `value`. */
#define PROBE_SCALAR(name, field, value)                                                           \
    __asm__ volatile("PROBE " name "\n\tPROBE_REGISTERS " field ", .Lnumber_of_%0, %1"             \
                     :                                                                             \
                     : "r"(value), "n"(sizeof(value)))

#else

#define PROBE_BUFFER(name, field, pointer, bytes) ((void)0)
#define PROBE_SCALAR(name, field, value) ((void)0)

#endif

/* Tell the constant-time check that a scalar variable, or the `bytes` bytes at `pointer`, are no
 * secret from here on. Each takes one cycle. `bytes` must be a constant. */
#if defined __AVR__ && !defined NO_PROBES
#define DECLARE_PUBLIC(variable)                                                                   \
    __asm__ volatile("DECLARE_PUBLIC_REGISTERS .Lnumber_of_%0, %1"                                 \
                     : "+r"(variable)                                                              \
                     : "n"(sizeof(variable)))
#define DECLARE_PUBLIC_BUFFER(pointer, bytes)                                                      \
    __asm__ volatile("DECLARE_PUBLIC_MEMORY .Lnumber_of_%0, 0, %1"                                 \
                     :                                                                             \
                     : "r"(pointer), "n"(bytes)                                                    \
                     : "memory")
#elif defined __AVR__
/* The records of DECLARE_PUBLIC_MEMORY written out, so that a sketch can still be checked. */
#define DECLARE_PUBLIC_BUFFER(pointer, bytes)                                                      \
    __asm__ volatile(".pushsection .debug_probes, \"\", @progbits\n\t"                             \
                     ".byte 1\n\t.asciz \"public\"\n\t.long 1f\n\t"                                \
                     ".byte 4\n\t.asciz \"value\"\n\t.byte 0, %r0\n\t.short %1, 0\n\t"             \
                     ".popsection\n1:\tnop"                                                        \
                     :                                                                             \
                     : "r"(pointer), "n"(bytes)                                                    \
                     : "memory")
#else
#define DECLARE_PUBLIC(variable) ((void)0)
#define DECLARE_PUBLIC_BUFFER(pointer, bytes) ((void)0)
#endif

/* The same with no instruction. The check passes over one that a jump leads to; see probe.inc. */
#if defined __AVR__ && !defined NO_PROBES
#define NOTE_PUBLIC(variable)                                                                      \
    __asm__ volatile("NOTE_PUBLIC_REGISTERS .Lnumber_of_%0, %1"                                    \
                     : "+r"(variable)                                                              \
                     : "n"(sizeof(variable)))
#define NOTE_PUBLIC_BUFFER(pointer, bytes)                                                         \
    __asm__ volatile("NOTE_PUBLIC_MEMORY .Lnumber_of_%0, 0, %1"                                    \
                     :                                                                             \
                     : "r"(pointer), "n"(bytes)                                                    \
                     : "memory")
#else
#define NOTE_PUBLIC(variable) ((void)0)
#define NOTE_PUBLIC_BUFFER(pointer, bytes) ((void)0)
#endif

#endif
