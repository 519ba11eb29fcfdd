// A program only names cudaExternalMemory_t, as headers with optional interop do.
// RUN: %cucc %s -o %t && %t | diff - %S/external_memory_type_named.expected
#include <cstdio>

int main() {
  cudaExternalMemory_t memory = nullptr;
  printf("%d\n", memory == nullptr);
}
