// Initialisers, constant expressions, and directives that restrict loading or launching.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>
#include <string>

CUmodule load(const char *name, std::string text, std::string target = "sm_80") {
  text = ".version 8.8\n.target " + target + "\n.address_size 64\n" + text;
  char log[200];
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  CUmodule module = nullptr;
  CUresult result = cuModuleLoadDataEx(&module, text.c_str(), 2, options, values);
  printf("%s: load %d\n", name, result);
  return result ? nullptr : module;
}

void showVariable(const char *name, const char *text) {
  CUmodule module = load(name, text);
  if (!module)
    return;
  CUdeviceptr address;
  size_t bytes;
  unsigned words[8] = {};
  cuModuleGetGlobal(&address, &bytes, module, "x");
  cuMemcpyDtoH(words, address, bytes);
  printf("  %zu bytes:", bytes);
  for (size_t i = 0; i < bytes / 4; ++i)
    printf(" %x", words[i]);
  puts("");
}

int main() {
  cudaFree(nullptr);
  showVariable("unsigned shift", ".visible .global .u64 x = 0xF000000000000000 >> 60;");
  showVariable("unsigned quotient", ".visible .global .u64 x = 0xFFFFFFFFFFFFFFFF / 2;");
  // nvcc writes this for a pointer in a packed structure.
  load("bytes of an address", ".global .u32 y;\n.global .u8 x[2] = {0xFF(y), 0xFF00(y)};");
  load("two names in a declaration", ".global .u32 x, y;");
  if (CUmodule module = load("reqntid", ".visible .entry k() .reqntid 128 { ret; }")) {
    CUfunction k;
    cuModuleGetFunction(&k, module, "k");
    for (unsigned threads : {64, 128, 256})
      printf("  %u threads: %d\n", threads, cuLaunchKernel(k, 1, 1, 1, threads, 1, 1, 0, 0, 0, 0));
  }
  load("a later GPU's target", ".visible .entry k() { ret; }", "sm_120a");
}
