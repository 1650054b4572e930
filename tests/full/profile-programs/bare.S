; No C start-up, and no symbol with a type or a size.
    rjmp start
greeting:
    .asciz "abc"
start:
    ldi r17, 2
again:
    rcall delay
    dec r17
    brne again
    cli
    sleep
delay:
    ldi r16, 3
spin:
    dec r16
    brne spin
    ret
