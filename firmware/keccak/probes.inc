; The probes that the Keccak view and `threebears trace --op keccak` read.
;
; keccak-round   A round starts.
;     round      0 ... 23.
;     lanes      The 200 bytes of the state, lane by lane, wherever they lie.
;     flipped    Only in an interleaving kernel, which has done this round's theta
;                already. It has a bit for each lane that is complemented.
; keccak-step    A stretch of work has just ended.
;     did        What it did: a sum of the constants below, or 0 for bookkeeping.
;     lanes      The state, if it is whole in memory and in the standard form.
;     slice      0 ... 7, if the work was on byte `slice` of each interleaved lane.
;     a          Those 25 bytes, by their lanes after pi. Without it, they are
;                where the last probe with the same `did` found them.
;     flipped    As above, for `a`. Without it, the slice is not read.
;
; The last round of fast.s passes theta's probes too, though it jumps over theta.

.include "common/probe.inc"

.set DID_THETA, 1
.set DID_RHO, 2
.set DID_PI, 4
.set DID_CHI, 8
.set DID_IOTA, 16
.set DID_LOAD, 32
.set DID_STORE, 64
.set DID_INTERLEAVE, 128

.macro KECCAK_DID did
    PROBE keccak-step
    PROBE_CONSTANT did, (\did)
.endm

; The state is at Y.
.macro KECCAK_DID_STATE did
    KECCAK_DID (\did)
    PROBE_MEMORY lanes, 28, 0, STATE_BYTES
.endm

.macro KECCAK_DID_SLICE did, j
    KECCAK_DID (\did)
    PROBE_CONSTANT slice, \j
.endm

.macro PROBE_FLIPPED set
    PROBE_CONSTANT flipped, (\set & 0xffff)
    PROBE_CONSTANT flipped, (\set >> 16)
.endm
