// A launch returns before its kernel ends: the two exchange messages through mapped memory.
// RUN: %check-case
#include <chrono>
#include <cstdio>
#include <thread>

struct Mailbox {
  volatile int request, question, reply, answer, timed_out;
};

__global__ void serve(Mailbox *box, int rounds) {
  long long start = clock64();
  for (int round = 1; round <= rounds; round++) {
    while (box->request != round) {
      if (clock64() - start > 6000000000LL) {
        box->timed_out = 1;
        return;
      }
    }
    __threadfence_system();
    box->answer = box->question * box->question;
    __threadfence_system();
    box->reply = round;
  }
}

int main() {
  Mailbox *box;
  cudaHostAlloc(&box, sizeof *box, cudaHostAllocMapped);
  box->request = box->reply = box->answer = box->timed_out = 0;

  serve<<<1, 1>>>(box, 3);
  printf("launch: %s\n", cudaGetErrorName(cudaGetLastError()));
  for (int round = 1; round <= 3; round++) {
    printf("stream before round %d: %s\n", round, cudaGetErrorName(cudaStreamQuery(0)));
    box->question = 10 + round;
    __sync_synchronize();
    box->request = round;
    for (int ms = 0; ms < 2000 && box->reply != round; ms++)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    __sync_synchronize();
    printf("reply %d: %d\n", box->reply, box->answer);
  }
  printf("synchronise: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("stream afterwards: %s\n", cudaGetErrorName(cudaStreamQuery(0)));
  printf("timed out: %d\n", box->timed_out);
  return 0;
}
