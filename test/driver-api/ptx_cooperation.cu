// Hand-written PTX: a loop, shared memory with bar.sync, shfl, atomics and module globals.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>

static const char *ptx = R"(
.version 7.0
.target sm_80
.address_size 64
.visible .global .align 4 .u32 totals[2] = {1000, 0};
.visible .const .align 4 .u32 step = 3;

// Thread t computes step * (0 + ... + t-1) + block, then swaps it with thread 63-t.
.visible .entry cooperate(.param .u64 out)
{
  .shared .align 4 .u32 tile[64];
  .reg .pred %p;
  .reg .u32 %t, %b, %i, %v, %w, %s, %at, %tile;
  .reg .u64 %out, %offset;
  mov.u32 %t, %tid.x;
  mov.u32 %b, %ctaid.x;
  ld.const.u32 %s, [step];
  mov.u32 %v, %b;
  mov.u32 %i, 0;
SUM:
  setp.ge.u32 %p, %i, %t;
  @%p bra SWAP;
  mad.lo.u32 %v, %i, %s, %v;
  add.u32 %i, %i, 1;
  bra SUM;
SWAP:
  mov.u32 %tile, tile;
  mad.lo.u32 %at, %t, 4, %tile;
  st.shared.u32 [%at], %v;
  bar.sync 0;
  sub.u32 %i, 63, %t;
  mad.lo.u32 %at, %i, 4, %tile;
  ld.shared.u32 %v, [%at];
  ld.param.u64 %out, [out];
  cvta.to.global.u64 %out, %out;
  mad.lo.u32 %i, %b, 64, %t;
  mul.wide.u32 %offset, %i, 4;
  add.u64 %out, %out, %offset;
  st.global.u32 [%out], %v;
  mov.u32 %i, 16;
BUTTERFLY:
  shfl.sync.bfly.b32 %w, %v, %i, 31, 0xffffffff;
  add.u32 %v, %v, %w;
  shr.u32 %i, %i, 1;
  setp.eq.u32 %p, %i, 0;
  @!%p bra BUTTERFLY;
  mov.u32 %i, %laneid;
  setp.eq.u32 %p, %i, 5;
  @%p atom.global.add.u32 %w, [totals], %v;
  @%p red.global.max.u32 [totals+4], %v;
  ret;
}
)";

static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}

static void run(const char *what, CUmodule module, CUdeviceptr out) {
  CUfunction kernel;
  CUdeviceptr totals;
  size_t size = 0;
  unsigned v[128] = {}, t[2] = {};
  void *args[] = {&out};
  cuModuleGetFunction(&kernel, module, "cooperate");
  CUresult r = cuLaunchKernel(kernel, 2, 1, 1, 64, 1, 1, 0, nullptr, args, nullptr);
  cuMemcpyDtoH(v, out, sizeof v);
  cuModuleGetGlobal(&totals, &size, module, "totals");
  cuMemcpyDtoH(t, totals, sizeof t);
  printf("%s: %s\n  out=%u %u %u %u %u %u\n  totals (%zu bytes): sum=%u max=%u\n", what, name(r),
         v[0], v[31], v[32], v[63], v[64], v[127], size, t[0], t[1]);
}

int main() {
  CUcontext context;
  CUmodule first, second;
  CUdeviceptr out, step;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuMemAlloc(&out, 128 * sizeof(unsigned));
  printf("load: %s\n", name(cuModuleLoadData(&first, ptx)));
  printf("load again: %s\n", name(cuModuleLoadData(&second, ptx)));
  run("first module", first, out);
  cuModuleGetGlobal(&step, nullptr, first, "step");
  cuMemsetD32(step, 1, 1);
  run("first module, step 1", first, out);
  run("second module has its own globals", second, out);
  return 0;
}
