// Mangled names of the kinds that an Arduino sketch has.
#include <stddef.h>
#include <stdint.h>

volatile uint8_t sink;
class __FlashStringHelper;

namespace sensors {
template <typename Sample, size_t Count> struct Ring {
    Ring() {
        sink = Count;
    }
    ~Ring() {
        sink = 0;
    }
    void push(const Sample &sample) {
        sink = sample;
    }
    Sample operator[](size_t index) const {
        return index + sink;
    }
};
} // namespace sensors

struct Printer {
    virtual size_t write(const uint8_t *, size_t length) {
        return length;
    }
    void print(const __FlashStringHelper *) {
        sink = 1;
    }
    void print(unsigned long, int) {
        sink = 2;
    }
    explicit operator bool() {
        return sink;
    }
};

static void each(void (*visit)(char), char (&text)[3]) {
    visit(text[0]);
}

namespace {
void hidden(char letter) {
    sink = letter;
}
} // namespace

void blink() {
    sink = 3;
}

int main() {
    sensors::Ring<int, 8> ring;
    ring.push(ring[1]);
    Printer printer;
    printer.print(nullptr);
    printer.print(printer.write(nullptr, 0), static_cast<bool>(printer));
    char text[3] = "ab";
    each(hidden, text);
    blink();
}
