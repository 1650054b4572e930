; Callbacks for ml-kem/stream.h that reach a message outside the chip, through three spare
; I/O registers. The simulator serves those: see docs/designs/streaming.md.
; They never wait and never fail, so they are about the cheapest that callbacks can be.

.include "common/abi.inc"

; I/O addresses
.set PORT_IN, 0x1e                      ; GPIOR0 gives the byte at the offset, and moves it on
.set PORT_OFFSET, 0x2a                  ; GPIOR1 takes an offset, low byte first
.set PORT_OUT, 0x2b                     ; GPIOR2 takes the next byte of output

; int port_read(void *context, uint16_t offset, uint8_t *bytes, uint8_t count), count > 0.
.global port_read
ROUTINE port_read
    out  PORT_OFFSET, r22
    out  PORT_OFFSET, r23
    movw r26, r20
1:  in   r0, PORT_IN
    st   X+, r0
    dec  r18
    brne 1b
    clr  r24
    clr  r25
    ret
END_ROUTINE port_read

; int port_write(void *context, const uint8_t *bytes, uint8_t count), count > 0.
.global port_write
ROUTINE port_write
    movw r26, r22
1:  ld   r0, X+
    out  PORT_OUT, r0
    dec  r20
    brne 1b
    clr  r24
    clr  r25
    ret
END_ROUTINE port_write
