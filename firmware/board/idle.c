/* A measured image only idles: its caller places buffers in free SRAM and calls an entry point. */
int main(void) {
    for (;;) {
    }
}
