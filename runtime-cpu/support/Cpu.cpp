#include "runtime-cpu/support/Cpu.h"

#if defined(__x86_64__)
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace cucc::runtime::cpu {

#if defined(__x86_64__)

std::string identity() {
  struct {
    unsigned a, b, c, d;
  } model{}, features{}, moreFeatures{}, vendorFeatures{};
  __get_cpuid(1, &model.a, &model.b, &model.c, &model.d);
  __get_cpuid_count(7, 0, &features.a, &features.b, &features.c, &features.d);
  __get_cpuid_count(7, 1, &moreFeatures.a, &moreFeatures.b, &moreFeatures.c, &moreFeatures.d);
  __get_cpuid(0x80000001, &vendorFeatures.a, &vendorFeatures.b, &vendorFeatures.c,
              &vendorFeatures.d);
  // The processor may have AVX-512 while the system does not save its registers.
  const unsigned avx512Usable = __builtin_cpu_supports("avx512f") != 0;
  std::string text;
  for (unsigned word : {model.a, model.c, model.d, features.b, features.c, features.d,
                        moreFeatures.a, moreFeatures.d, vendorFeatures.c, avx512Usable})
    text += std::to_string(word) + '.';
  return text;
}

#else

std::string identity() {
  return std::to_string(getauxval(AT_HWCAP)) + '.' + std::to_string(getauxval(AT_HWCAP2));
}

#endif

} // namespace cucc::runtime::cpu
