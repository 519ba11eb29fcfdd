// Hand-written PTX: recursion, vprintf and a struct parameter, by kernelParams and by `extra`.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>

static const char *ptx = R"(
.version 7.0
.target sm_80
.address_size 64
.extern .func (.param .b32 status) vprintf(.param .b64 format, .param .b64 args);
// "%d %.2f %d %lld\n"
.global .align 1 .b8 text[17] = {37,100,32,37,46,50,102,32,37,100,32,37,108,108,100,10,0};

.func (.param .b64 result) factorial(.param .b32 n)
{
  .reg .pred %p;
  .reg .b32 %n, %less;
  .reg .b64 %r, %wide;
  ld.param.b32 %n, [n];
  mov.b64 %r, 1;
  setp.le.s32 %p, %n, 1;
  @%p bra DONE;
  sub.s32 %less, %n, 1;
  {
    .param .b32 in;
    .param .b64 back;
    st.param.b32 [in], %less;
    call (back), factorial, (in);
    ld.param.b64 %r, [back];
  }
  cvt.s64.s32 %wide, %n;
  mul.lo.s64 %r, %r, %wide;
DONE:
  st.param.b64 [result], %r;
  ret;
}

.visible .entry report(.param .s8 tag, .param .align 8 .b8 item[16], .param .s32 n)
{
  .local .align 8 .b8 values[32];
  .reg .b32 %r;
  .reg .f64 %d;
  .reg .b64 %product, %format, %values;
  ld.param.s8 %r, [tag];
  st.local.b32 [values], %r;
  ld.param.f64 %d, [item+8];
  st.local.f64 [values+8], %d;
  ld.param.s16 %r, [item];
  st.local.b32 [values+16], %r;
  ld.param.s32 %r, [n];
  {
    .param .b32 in;
    .param .b64 back;
    st.param.b32 [in], %r;
    call (back), factorial, (in);
    ld.param.b64 %product, [back];
  }
  st.local.b64 [values+24], %product;
  cvta.global.u64 %format, text;
  cvta.local.u64 %values, values;
  {
    .param .b64 first;
    .param .b64 second;
    .param .b32 status;
    st.param.b64 [first], %format;
    st.param.b64 [second], %values;
    call (status), vprintf, (first, second);
  }
  ret;
}
)";

struct Item {
  short id;
  double weight;
};

static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}

static void launch(const char *what, CUfunction kernel, void **params, void **extra) {
  CUresult r = cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, params, extra);
  cuCtxSynchronize();
  printf("%s: %s\n", what, name(r));
}

int main() {
  CUcontext context;
  CUmodule module;
  CUfunction kernel;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  printf("load: %s\n", name(cuModuleLoadData(&module, ptx)));
  cuModuleGetFunction(&kernel, module, "report");
  for (size_t i = 0; i < 4; i++) {
    size_t offset = 0, size = 0;
    CUresult r = cuFuncGetParamInfo(kernel, i, &offset, &size);
    if (r == CUDA_SUCCESS)
      printf("parameter %zu: offset=%zu size=%zu\n", i, offset, size);
    else
      printf("parameter %zu: %s\n", i, name(r));
  }

  signed char tag = -3;
  Item item = {-1234, 2.25};
  int n = 5;
  void *params[] = {&tag, &item, &n};
  launch("kernelParams", kernel, params, nullptr);

  struct {
    signed char tag;
    Item item;
    int n;
  } packed = {9, {77, -0.5}, 15};
  size_t size = 28;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   CU_LAUNCH_PARAM_END};
  launch("extra", kernel, nullptr, extra);
  launch("both", kernel, params, extra);
  launch("neither", kernel, nullptr, nullptr);
  return 0;
}
