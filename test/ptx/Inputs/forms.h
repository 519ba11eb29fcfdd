// Runs PTX statements through the driver API, and prints what each computes. A statement finds its
// inputs in the registers p, c, h, r, d and q (of 1, 8, 16, 32, 64 and 128 bits) with the numbers 1
// to 9, and leaves its results there or in those with the number 0, which start as zero.
#pragma once

#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>
#include <string>
#include <vector>

using Word = unsigned long long;

// Returns a value of `bits` bits that is random, small, or at the edge of some type's range.
inline Word inputOf(int bits) {
  static Word state = 1;
  auto next = [] {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 32;
  };
  const std::vector<Word> edges[] = {
      {0, 1, 0x8000, 0x7fff, 0xffff, 0x3c00, 0xbe00, 0x7c00, 0xfc00, 0x7bff, 0x8200, 0x0400, 0x3f80,
       0x7f80, 0xff7f, 0x0040, 0x4100, 0x3800},
      {0, 0x80000000, 0x7fffffff, 0xffffffff, 0x3f800000, 0xbfc00000, 0x7f800000, 0xff800000,
       0x7f7fffff, 0x80400000, 0x00800000, 0x477ff000, 0x4f000000, 0x40200000, 0x33000001},
      {0, 1ull << 63, ~0ull >> 1, ~0ull, 0x3ffull << 52, 0xbff8ull << 48, 0x7ffull << 52,
       0xfffull << 52, 1ull << 51, 0x41eull << 52, 0x4004ull << 48, 0x37full << 52}};
  const std::vector<Word> &own = edges[bits / 32];
  const Word high = next(), random = (high << 32 | next()) >> (64 - bits);
  switch (next() % 7) {
  case 0:
  case 1:
    return own[next() % own.size()];
  case 2:
    return random % 70;
  case 3:
    return (random & ~(15ull << (bits - 5))) | 1ull << (bits - 2);
  case 4:
    return (random | 7ull << (bits - 5)) & ~(1ull << (bits - 2));
  case 5:
    return bits == 32 ? edges[0][random % 18] << 16 | edges[0][high % 18] : random;
  default:
    return random;
  }
}

// Wraps `form` in code that fills the registers that it names, and stores a sum of their changes.
inline std::string wrap(const std::string &form, size_t offset) {
  std::string before, after;
  for (char number = '9'; number >= '0'; --number)
    for (char kind : std::string("qdrhcp")) {
      const std::string name{kind, number}, n(1, number);
      if (form.find(name) == std::string::npos)
        continue;
      const std::string fill[] = {
          "mov.b128 " + name + ", {D" + n + ", 5};", "mov.b64 " + name + ", D" + n + ";",
          "mov.b32 " + name + ", R" + n + ";",       "mov.b16 " + name + ", H" + n + ";",
          "cvt.u8.u16 " + name + ", H" + n + ";",    "setp.lt.s16 " + name + ", H" + n + ", 0;"};
      const std::string widen[] = {"mov.b128 {X, Y}, " + name + "; mad.lo.u64 X, Y, 3, X;",
                                   "mov.b64 X, " + name + ";",
                                   "cvt.u64.u32 X, " + name + ";",
                                   "cvt.u64.u16 X, " + name + ";",
                                   "cvt.u64.u8 X, " + name + ";",
                                   "selp.u64 X, 1, 0, " + name + ";"};
      const size_t row = std::string("qdrhcp").find(kind);
      before += fill[row] + widen[row] + ".reg .b64 Old" + name + "; mov.b64 Old" + name + ", X;";
      after += widen[row] + "xor.b64 X, X, Old" + name + "; mad.lo.u64 Sum, Sum, 0x100000001, X;";
    }
  return "{ mov.b64 Sum, 0;" + before + "\n" + form + "\n" + after + "st.global.b64 [Out + " +
         std::to_string(offset) + "], Sum; }\n";
}

struct Forms {
  std::string declarations, trailer, target = ".version 8.8 .target sm_80";
  int threads = 32, shown = 4;
  std::vector<Word> objects = std::vector<Word>(16); // The statements' `[objects + 8 * n]`.

  void run(const std::vector<std::string> &forms) const {
    static const std::vector<Word> inputs = [] {
      std::vector<Word> all;
      for (int i = 0; i < 64 * 32; ++i)
        all.push_back(i % 32 < 3 ? 0 : inputOf(16 << i % 32 % 3));
      return all;
    }();
    std::string text = target + "\n.address_size 64\n" + declarations + R"(
      .visible .entry run(.param .align 16 .b8 objects[128], .param .u64 in, .param .u64 out) {
      .reg .pred p<10>; .reg .b8 c<10>; .reg .b16 h<10>, H<10>; .reg .b32 r<10>, R<10>, Thread;
      .reg .b64 d<10>, D<10>, In, Out, Sum, X, Y; .reg .f32 f<4>; .reg .v2 .b32 v2;
      .reg .v4 .b32 v4; .reg .v4 .b16 vh; .local .align 16 .u32 l[64];
      mov.u32 Thread, %tid.x; ld.param.u64 In, [in]; ld.param.u64 Out, [out];
      mad.wide.u32 In, Thread, 256, In; mad.wide.u32 Out, Thread, 8, Out;)";
    for (int i = 0; i < 30; ++i)
      text += "ld.global.b" + std::to_string(16 << i % 3) + " " + "HRD"[i % 3] +
              std::to_string(i / 3) + ", [In + " + std::to_string(8 * i) + "];";
    for (size_t i = 0; i < forms.size(); ++i)
      text += wrap(forms[i], 8 * threads * i);
    if (text.find("b128") != std::string::npos)
      text.insert(text.find(".reg .pred p<10>"), ".reg .b128 q<10>;");
    Word *in, *out;
    std::vector<Word> results(forms.size() * threads);
    cudaMalloc(&in, 8 * inputs.size());
    cudaMalloc(&out, 8 * results.size());
    cudaMemcpy(in, inputs.data(), 8 * inputs.size(), cudaMemcpyHostToDevice);
    CUmodule module;
    CUfunction kernel;
    void *arguments[] = {(void *)objects.data(), &in, &out};
    int error = cuModuleLoadData(&module, (text + "}" + trailer).c_str());
    if (error && forms.size() > 1) {
      run({forms.begin(), forms.begin() + forms.size() / 2});
      return run({forms.begin() + forms.size() / 2, forms.end()});
    }
    if (error || (error = cuModuleGetFunction(&kernel, module, "run")) ||
        (error = cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr)) ||
        (error = cudaMemcpy(results.data(), out, 8 * results.size(), cudaMemcpyDeviceToHost))) {
      printf("%s => error %d\n", forms[0].c_str(), error);
      return;
    }
    for (size_t i = 0; i < forms.size(); ++i) {
      Word hash = 0;
      printf("%s =>", forms[i].c_str());
      for (int t = 0; t < threads; ++t) {
        hash = (hash ^ hash >> 29 ^ results[i * threads + t]) * 0x100000001b3;
        if (t < shown)
          printf(" %llx", results[i * threads + t]);
      }
      shown < threads ? printf(" #%08x\n", unsigned(hash ^ hash >> 32)) : puts("");
    }
  }
};
