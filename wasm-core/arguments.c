/* Memory for a call's arguments, which every host build has. */
#include <stdint.h>

/* Enough for any call's buffers. RLizard's encapsulation needs the most: 6,240 bytes. */
static uint8_t arguments[8192];

uint8_t *host_arguments(void) {
    return arguments;
}
