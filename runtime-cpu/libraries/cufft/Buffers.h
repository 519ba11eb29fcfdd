// Working memory that a plan keeps between its executions.
#pragma once

#include "runtime-cpu/support/Mapping.h"

#include <mutex>
#include <vector>

namespace cucc::cufft {

/// A thread-safe pool of buffers of one size.
class Buffers {
public:
  class Lease {
  public:
    explicit Lease(Buffers &pool) : pool(pool), pages(pool.take()) {}
    Lease(const Lease &) = delete;
    ~Lease() {
      if (!pages.size())
        return;
      const std::lock_guard lock(pool.mutex);
      pool.idle.push_back(std::move(pages));
    }
    char *bytes() const { return pages.begin(); }

  private:
    Buffers &pool;
    runtime::Mapping pages;
  };

  size_t bytes = 0;

private:
  runtime::Mapping take() {
    if (!bytes)
      return {};
    const std::lock_guard lock(mutex);
    if (idle.empty()) {
      runtime::Mapping pages(bytes, bytes < runtime::kHugePage ? 1 : runtime::kHugePage);
      madvise(pages.begin(), pages.size(), MADV_HUGEPAGE);
      return pages;
    }
    runtime::Mapping pages = std::move(idle.back());
    idle.pop_back();
    return pages;
  }

  std::mutex mutex;
  std::vector<runtime::Mapping> idle;
};

} // namespace cucc::cufft
