// A PTX module gives a function a second name with .alias.
// RUN: %cucc %s -lcuda -o %t && %t | diff - %S/ptx_module_alias.expected
#include <cstdio>
#include <cuda.h>
const char *text = R"(.version 8.0
.target sm_80
.address_size 64
.visible .func first() { ret; }
.visible .func second();
.alias second, first;
.visible .entry k() { call.uni second, (); ret; }
)";

int main() {
  cudaFree(0);
  CUmodule m;
  printf("%d\n", cuModuleLoadData(&m, text));
}
