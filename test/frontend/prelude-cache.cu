// The prelude is precompiled the second time that its options are used, and changes no output.
// RUN: mkdir -p %t/system %t/user && echo '#include_next <ctype.h>' > %t/system/ctype.h
// RUN: export CPLUS_INCLUDE_PATH=%t/system
// DEFINE: %{build} = cucc -lineinfo -O2 -I%t/user -c %s -MMD -MF %t.d -MT x.o -o
// RUN: %{build} %t.1.o && cp %t.d %t.1.d
// RUN: find %t.cache/prelude -size +0 -type f | count 0
// RUN: %{build} %t.2.o && %{build} %t.3.o
// RUN: find %t.cache/prelude -size +0 -type f | count 2
// RUN: cmp %t.1.o %t.2.o && cmp %t.1.o %t.3.o && cmp %t.1.d %t.d

// Clang discards a file that it cannot read, so this junk would go if it were opened. One that
// others may write is left unread, and then replaced by a private one.
// RUN: for file in %t.cache/prelude/llvmcache-*; do echo junk > $file; chmod g+w $file; done
// RUN: %{build} %t.2.o && grep -lx junk %t.cache/prelude/llvmcache-* | count 2
// RUN: (umask 0; %{build} %t.2.o) && find %t.cache/prelude -size +1 -type f -perm 600 | count 2

// A header of the user's that hides one of the prelude's is seen, and so is a changed one.
// RUN: echo '#error hidden' > %t/user/ctype.h
// RUN: not %{build} %t.4.o 2>&1 | FileCheck %s --check-prefix=HIDDEN
// RUN: rm %t/user/ctype.h
// RUN: echo '#define CHANGED' >> %t/system/ctype.h
// RUN: %{build} %t.4.o 2>&1 | count 0
// RUN: llvm-nm %t.4.o | FileCheck %s --check-prefix=CHANGED
// HIDDEN: error: hidden
// CHANGED: sawTheChange

#ifdef CHANGED
int sawTheChange;
#endif

__global__ void kernel(float *x) {
  asm volatile("membar.gl;");
  x[threadIdx.x] = std::sqrt(__shfl_xor_sync(~0u, expf(*x), 1));
}

void launch(float *x) { kernel<<<1, min(32, isalpha(*x))>>>(x); }
