// Each device's instance of a PTX library has its own address bytes, and the same launch rules.
// RUN: %cucc %s -o %t -lcuda && CUCC_DEVICES=2 %on-each-engine %t | FileCheck %s
// CHECK-COUNT-2: offset 4, wrong block 1, right block 0, count 4
#include <cstdio>
#include <cuda.h>

static const char kText[] = R"(
  .version 8.8
  .target sm_80
  .address_size 64
  .visible .global .u32 count;
  .visible .global .u8 bytes[8] = {
    0xFF(generic(count) + 4), 0xFF00(generic(count) + 4), 0xFF0000(generic(count) + 4),
    0xFF000000(generic(count) + 4), 0xFF00000000(generic(count) + 4),
    0xFF0000000000(generic(count) + 4), 0xFF000000000000(generic(count) + 4),
    0xFF00000000000000(generic(count) + 4)};
  .visible .entry add() .reqntid 4 { red.global.add.u32 [count], 1; ret; })";

int main() {
  cudaFree(nullptr);
  CUlibrary library;
  CUkernel add;
  cuLibraryLoadData(&library, kText, nullptr, nullptr, 0, nullptr, nullptr, 0);
  cuLibraryGetKernel(&add, library, "add");
  const auto launch = [&](unsigned threads) {
    return cuLaunchKernel((CUfunction)add, 1, 1, 1, threads, 1, 1, 0, nullptr, nullptr, nullptr);
  };
  for (const int device : {0, 1}) {
    cudaSetDevice(device);
    const int wrong = launch(5), right = launch(4);
    CUdeviceptr count, bytes, address;
    unsigned total;
    cuLibraryGetGlobal(&count, nullptr, library, "count");
    cuLibraryGetGlobal(&bytes, nullptr, library, "bytes");
    cuMemcpyDtoH(&address, bytes, sizeof address);
    cuMemcpyDtoH(&total, count, sizeof total);
    printf("offset %lld, wrong block %d, right block %d, count %u\n", address - count, wrong, right,
           total);
  }
}
