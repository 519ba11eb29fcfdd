// The JIT runs in processes of its own. As a result, its crashes and memory use do not affect the
// program, it never takes the program's dynamic loader lock, and `exit` need not wait for it. A
// process works on one request at a time, and is kept for the next.
#pragma once

#include "cucc/abi/jit_protocol.h"

#include <memory>
#include <string>

namespace cucc::runtime {

class JitProcess;

/// The identities of the JIT and the CPU, on which an answer depends in addition to its job.
struct Identities {
  uint64_t jit, cpu;
};
Identities identities();

/// A request that has been sent.
class JitRequest {
public:
  /// With a `cacheKey`, the JIT stores its answer in the cache. Throws std::runtime_error.
  JitRequest(const jit::Job &job, const std::string &cacheKey, jit::Budget budget);
  ~JitRequest();

  /// Waits for the answer, which starts with its jit::Outcome. It may be called only once.
  std::string answer();

private:
  std::unique_ptr<JitProcess> process;
};

} // namespace cucc::runtime
