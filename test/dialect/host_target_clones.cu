// A host function in a .cu file has the target_clones attribute.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/host_target_clones.expected
#include <cstdio>

__attribute__((target_clones("avx2", "default"))) int one() { return 1; }

int main() { printf("%d\n", one()); }
