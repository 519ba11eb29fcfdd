// Each device has its own variables, at addresses of their own, and whatever leads to a variable
// leads to that device's. A managed variable is one for all.
// RUN: export CUCC_DEVICES=3
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: cucc-sanitizer --error-exitcode 1 %t | FileCheck %s
// RUN: %cucc -G %s -o %t && %t | FileCheck %s
// RUN: %cucc --via-source %s -o %t && %t | FileCheck %s
#include "case.h"

__constant__ int step = 1;
__device__ int cells[4] = {1, 2, 3, 4};
__device__ int *third = &cells[2];
__device__ int *const last = &cells[3];
__managed__ int launches;
__device__ int *launchCounter = &launches;

__device__ __noinline__ int bumpFirst() { return cells[0] += step; }
__device__ __noinline__ int seven() { return 7; }
__device__ int countCalls() {
  static int calls = 100;
  return ++calls;
}
__device__ int (*table[2])() = {bumpFirst, seven};

struct Base {
  __device__ virtual int get() = 0;
};
struct Second : Base {
  __device__ int get() override { return cells[1] += step; }
};
__device__ __noinline__ int ask(Base *object) { return object->get(); }

__global__ void useAll(int *out, int first) {
  Second second;
  Base *volatile object = &second;
  out[0] = table[first]() + table[first + 1]();
  out[1] = ask(object);
  out[2] = *third += step;
  out[3] = *last += step;
  out[4] = table[first] == bumpFirst && table[first + 1] == seven ? countCalls() : 0;
  ++*launchCounter;
}

__device__ volatile int mailbox;

// Neither ends unless the other runs at the same time.
__global__ void rally(volatile int *theirs, int serves) {
  for (int ball = 1; ball <= 20; ++ball) {
    if (serves)
      *theirs = ball;
    while (mailbox != ball) {
    }
    if (!serves)
      *theirs = ball;
  }
}

void runUseAll(int device) {
  check(cudaSetDevice(device));
  Buffer<int> out(5);
  useAll<<<1, 1>>>(out.p, 0);
  printf("device %d", device);
  show("", out.get());
}

template <class T> void *addressOn(int device, T &variable) {
  void *address;
  check(cudaSetDevice(device));
  check(cudaGetSymbolAddress(&address, variable));
  return address;
}

int main() {
  // Device 0 has changed its values before the others get theirs.
  // CHECK: device 0: 9 3 4 5 101
  // CHECK: device 1: 18 12 13 14 101
  // CHECK: device 0: 10 4 5 6 102
  // CHECK: device 2: 9 3 4 5 101
  // CHECK: launches 4, one address 1
  runUseAll(0);
  const int ten = 10;
  check(cudaSetDevice(1));
  check(cudaMemcpyToSymbol(step, &ten, sizeof ten));
  for (int device : {1, 0, 2})
    runUseAll(device);
  printf("launches %d, one address %d\n", launches, addressOn(1, launches) == &launches);

  // CHECK: cells lie on device 1
  // CHECK: device 2: 19 13 14 15 102
  cudaPointerAttributes attributes;
  check(cudaPointerGetAttributes(&attributes, addressOn(1, cells)));
  printf("cells lie on device %d\n", attributes.device);
  check(cudaMemcpyPeer(addressOn(2, cells), 2, addressOn(1, cells), 1, sizeof cells));
  runUseAll(2);

  // CHECK: device 1: 9 3 4 5 101
  // CHECK: device 2: 20 14 15 16 103
  // CHECK: device 0: 11 5 6 7 103
  check(cudaSetDevice(1));
  check(cudaDeviceReset());
  for (int device : {1, 2, 0})
    runUseAll(device);

  // CHECK: mailboxes 20 20
  int *mailboxes[2], balls[2];
  for (int device : {0, 1}) {
    mailboxes[device] = static_cast<int *>(addressOn(device, mailbox));
    check(cudaDeviceEnablePeerAccess(1 - device, 0));
  }
  for (int device : {0, 1}) {
    check(cudaSetDevice(device));
    rally<<<1, 1>>>(mailboxes[1 - device], device);
  }
  for (int device : {0, 1}) {
    check(cudaSetDevice(device));
    check(cudaMemcpyFromSymbol(&balls[device], mailbox, sizeof(int)));
  }
  printf("mailboxes %d %d\n", balls[0], balls[1]);
}
