// Which calls wait for a kernel that is running in another stream?
// RUN: %cucc %s -lcublas -lcufft -lcurand -o %t && %on-each-engine %t | diff %S/calls_beside_a_kernel.expected -
#include "every_call.h"

#include <cstring>

__global__ void spin(volatile int *words, long long cycles) {
  words[1] = 1;
  for (long long start = clock64(); !words[0] && clock64() - start < cycles;) {
  }
  words[2] = !words[0];
}

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  cudaStream_t busy = newStream(), idle = newStream();
  volatile int *words = pinnedInts();
  for (const Trial &trial : everyCall()) {
    trial.prepare(idle)(idle);
    // A busy machine can make any call seem to wait for a short kernel. The runtime gives work a
    // second to finish with memory that is being unmapped.
    const bool unmaps = !strncmp(trial.name, "cuMemUnmap", 10);
    for (long long cycles : {2000000LL, 20000000LL, unmaps ? 60000000000LL : 200000000LL}) {
      const auto call = trial.prepare(idle);
      cudaDeviceSynchronize();
      words[0] = words[1] = 0;
      spin<<<1, 1, 0, busy>>>(words, cycles);
      while (!words[1])
        usleep(50);
      call(idle);
      words[0] = 1;
      cudaDeviceSynchronize();
      if (!words[2])
        break;
    }
    printf("%s %s\n", words[2] ? "waits  " : "returns", trial.name);
  }
}
