; The probe `stream-row`, which has the arguments of row.s and noise-row.s.

.include "common/probe.inc"

; For a row's first instruction. `of_noise` says that the chunk holds digits.
.macro PROBE_STREAM_ROW of_noise
    PROBE stream-row
    PROBE_CONSTANT of_noise, \of_noise
    PROBE_MEMORY sum, 24, 0, ELEMENT_BYTES
    PROBE_MEMORY chunk, 22, CHUNK_AT, CHUNK_BYTES
    PROBE_MEMORY division, 22, DIVISION_CARRY_AT, 2
    PROBE_MEMORY middle, 22, MIDDLE_CARRY_AT, 1, 1
    PROBE_MEMORY top, 22, TOP_CARRY_AT, 1, 1
    PROBE_MEMORY packed, 22, PACKED_AT, PACKED_BYTES
.endm
