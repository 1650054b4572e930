; The entry points of a streaming image. MLKEM_SET is 512, 768 or 1024.
;
; The three with callbacks are MicroKem's: they do the work of stream.h, then wipe what it
; left behind. The three of every image do the same with the callbacks of common/port.s,
; and ignore their pointers pk and ct.

.include "common/wipe.inc"

; Passes a callback in the register pair that starts at number `low`.
.macro PASS_CALLBACK low, callback
    ldi  \low, pm_lo8(\callback)
    ldi  \low + 1, pm_hi8(\callback)
.endm

; The callbacks need no context, so its registers stay as they are.
.macro STREAM_ENTRIES set
WIPING_ENTRY mlkem\set\()_stream_keypair, mlkem_stream_keygen
WIPING_ENTRY mlkem\set\()_stream_enc, mlkem_stream_encaps
WIPING_ENTRY mlkem\set\()_stream_dec, mlkem_stream_decaps

.global crypto_kem_keypair_derand
ROUTINE crypto_kem_keypair_derand
    movw r18, r20                       ; coins
    movw r20, r22                       ; sk
    PASS_CALLBACK 24, port_write
    jmp  mlkem\set\()_stream_keypair
END_ROUTINE crypto_kem_keypair_derand

; The fifth argument goes in r17:r16, which the caller expects back. So this one wipes
; for itself, and its depth has those two bytes to spare for the other.
.global crypto_kem_enc_derand
ROUTINE crypto_kem_enc_derand
    push r16
    push r17
    movw r16, r18                       ; coins
    movw r18, r22                       ; ss
    PASS_CALLBACK 22, port_read
    PASS_CALLBACK 24, port_write
    call mlkem_stream_encaps
    pop  r17
    pop  r16
    ldi  r26, lo8(mlkem_stream_encaps_stack_bytes)
    ldi  r27, hi8(mlkem_stream_encaps_stack_bytes)
    jmp  wipe_dead_stack
END_ROUTINE crypto_kem_enc_derand

.global crypto_kem_dec
ROUTINE crypto_kem_dec
    movw r18, r20                       ; sk
    movw r20, r24                       ; ss
    PASS_CALLBACK 24, port_read
    jmp  mlkem\set\()_stream_dec
END_ROUTINE crypto_kem_dec
.endm

.irp set, 512, 768, 1024
.if \set == MLKEM_SET
STREAM_ENTRIES \set
.endif
.endr

.include "common/wipe-stack.inc"
