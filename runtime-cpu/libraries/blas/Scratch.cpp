#include "runtime-cpu/libraries/blas/Scratch.h"

#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Mapping.h"

#include <vector>

namespace cucc::blas {
namespace {

struct Buffers {
  std::vector<runtime::Mapping> all;
  std::vector<char *> idle;
};

} // namespace

char *Scratch::take() {
  Buffers &buffers = runtime::PerThread<Buffers>::get();
  if (buffers.idle.empty()) {
    const runtime::Mapping &pages = buffers.all.emplace_back(kBytes, runtime::kHugePage);
    madvise(pages.begin(), pages.size(), MADV_HUGEPAGE);
    buffers.idle.reserve(buffers.all.size());
    return pages.begin();
  }
  char *bytes = buffers.idle.back();
  buffers.idle.pop_back();
  return bytes;
}

void Scratch::giveBack(void *bytes) {
  runtime::PerThread<Buffers>::get().idle.push_back(static_cast<char *>(bytes));
}

} // namespace cucc::blas
