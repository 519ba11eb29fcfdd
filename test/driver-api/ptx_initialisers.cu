// Constant expressions, whose values are those that ptxas assembles; the bytes of an address; and
// what a module may not say.
// RUN: %cucc %s -o %t -lcuda && %t | FileCheck %s
#include <cstdio>
#include <cuda.h>
#include <string>

static CUmodule load(const std::string &text) {
  const std::string all = ".version 8.8\n.target sm_80\n.address_size 64\n" + text;
  char log[200] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  CUmodule module = nullptr;
  if (cuModuleLoadDataEx(&module, all.c_str(), 2, options, values))
    puts(log);
  return module;
}

static void show(CUmodule module, const char *name, CUdeviceptr origin = 0) {
  CUdeviceptr address;
  size_t bytes;
  unsigned long long words[16] = {};
  cuModuleGetGlobal(&address, &bytes, module, name);
  cuMemcpyDtoH(words, address, bytes);
  printf("%s:", name);
  for (size_t i = 0; i < bytes / 8; ++i)
    printf(" %llx", words[i] - origin);
  puts("");
}

int main() {
  cudaFree(nullptr);
  const CUmodule module = load(R"(
    .visible .global .u64 kinds[] = {-7 % 4, (-7 % 4) - 5 >> 60, ~0 >> 60, (-1 & -1) >> 60,
                                     -0x8000000000000000 >> 60, (1 ? -1 : 2U) >> 62},
                          others[] = {1 << 65, 1.5 < 2.0, 0xFF00(0x1234), 7 % -4};
    .visible .global .f32 reals[2] = {1.0 / 4.0 + 0d3FF0000000000000, -(1.5)};
    .visible .global .s32 rows[][2] = {{1}, {3}, {4, 5}};
    .visible .global .u8 bytes[8] = {
      0xFF(generic(rows) + 4), 0xFF00(generic(rows) + 4), 0xFF0000(generic(rows) + 4),
      0xFF000000(generic(rows) + 4), 0xFF00000000(generic(rows) + 4),
      0xFF0000000000(generic(rows) + 4), 0xFF000000000000(generic(rows) + 4),
      0xFF00000000000000(generic(rows) + 4)};)");
  // CHECK: kinds: 1 f f ffffffffffffffff 8 ffffffffffffffff
  // CHECK-NEXT: others: 2 1 12 7
  // CHECK-NEXT: reals: bfc000003fa00000
  // CHECK-NEXT: rows: 300000001 500000004 0
  for (const char *name : {"kinds", "others", "reals", "rows"})
    show(module, name);
  CUdeviceptr rows;
  cuModuleGetGlobal(&rows, nullptr, module, "rows");
  // CHECK-NEXT: bytes: 4{{$}}
  show(module, "bytes", rows);

  // CHECK-NEXT: division by zero
  load(".global .u64 x = 1 % 0;");
  // CHECK: the operands of '+' have the wrong type
  load(".global .f32 x = 1.0 + 1;");
  // CHECK: cannot have both .maxntid and .reqntid
  load(".entry k() .reqntid 4 .maxntid 4 { ret; }");
  // CHECK: unsupported directive '.reqnctapercluster'
  load(".entry k() .reqnctapercluster 2 { ret; }");
}
