; The sizes of Keccak-f[1600]. FIPS 202, Sections 3.1 and 3.4.

.set ROUNDS, 24
.set LANES, 25
.set LANE_BYTES, 8
.set PLANE_BYTES, 5 * LANE_BYTES        ; from A[x, y] to A[x, y + 1]
.set STATE_BYTES, 5 * PLANE_BYTES
