// Under g++ only the C and C++ libraries see Clang's macros. The second build precompiles the
// prelude, and uses it.
// RUN: cucc %s -o %t -isystem %S/Inputs && %t | FileCheck %s -DVERSION=$(g++ -dumpfullversion)
// RUN: cucc -c %s -o %t.o -isystem %S/Inputs 2>&1 | count 0
// RUN: cucc -c %s -o %t.o -isystem %S/Inputs -ccbin clang++-22 -DWITH_CLANG
#include <portable_library.h>

// Without __clang__, this header would convert a pointer to member to a function pointer.
#include <locale>
template class std::time_get<char, const char *>;

#define QUOTE(...) #__VA_ARGS__
#define EXPAND(...) QUOTE(__VA_ARGS__)

#ifdef WITH_CLANG
static_assert(kSeesClang && __has_feature(cxx_lambdas));
#else
static_assert(!kSeesClang && !__has_feature(cxx_lambdas));
static_assert(__FLOAT_WORD_ORDER__ == __BYTE_ORDER__ &&
              std::is_same_v<__INT_FAST16_TYPE__, int_fast16_t>);
#endif

int main() {
  // CHECK: [[VERSION]] __clang_major__ __llvm__
  puts(__VERSION__ " " EXPAND(__clang_major__ __llvm__));
}
