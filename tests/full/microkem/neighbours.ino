// Makes keys beside a heap, static data and a task's stack, with the timer's interrupt running.
#include <MicroKem.h>

const uint8_t MARK = 0x5a;
uint8_t key[MICROKEM_STREAM_KEY_BYTES];
struct {
  uint8_t below[64], stack[1500], above[64];
} task;
uint8_t *early, *late;
int status;

#ifdef KNOWS_ITS_TASKS
extern "C" uint8_t *microkem_stack_floor() {
  return SP < (uintptr_t)task.above ? task.stack : late ? late + 64 : early + 64;
}
#endif

void report(const char *word) {
  while (*word) GPIOR0 = *word++;
  GPIOR0 = ',';
}

inline __attribute__((always_inline)) bool holdsOnly(const volatile uint8_t *bytes, size_t count, uint8_t value) {
  while (count--) if (*bytes++ != value) return false;
  return true;
}

uint8_t *marked() {
  return (uint8_t *)memset(malloc(64), MARK, 64);
}

// Its frame lies far below the library's own, and it grows the heap in mid-call.
int deepCallback(void *, const uint8_t *, uint8_t) {
  volatile uint8_t frame[900];
  frame[0] = key[0] | 1;
  if (!late) late = marked();
  return frame[0] == 0;
}

int plainCallback(void *, const uint8_t *, uint8_t) {
  return 0;
}

__attribute__((noinline)) void runTask() {
  status = mlkem512_stream_keypair(plainCallback, NULL, key, key);
}

void reportNeighbours() {
  const bool spared = holdsOnly(early, 64, MARK) && holdsOnly(late, 64, MARK) &&
                      holdsOnly(task.below, 64, MARK) && holdsOnly(task.above, 64, MARK);
  report(spared ? "spared" : "harmed");
}

void setup() {
  memset(&task, MARK, sizeof task);
  memset(key, 7, sizeof key);
  early = marked();
  report(mlkem512_stream_keypair(deepCallback, NULL, key, key) == 0 ? "ok" : "failed");
  reportNeighbours();
  // The calls and interrupts since then have used the top of the free stack again.
  report(holdsOnly(late + 64, SP - 48 - (uintptr_t)(late + 64), 0) ? "wiped" : "left");

  static uint16_t ownStack;
  cli();
  ownStack = SP;
  SP = (uintptr_t)task.above - 1;
  runTask();
  SP = ownStack;
  report(status == 0 ? "ok" : status == MICROKEM_NO_STACK ? "refused" : "failed");
  if (status == 0) report(holdsOnly(task.stack, sizeof task.stack - 24, 0) ? "wiped" : "left");
  reportNeighbours();
  for (;;) {}
}

void loop() {}
