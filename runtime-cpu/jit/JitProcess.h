// The JIT runs in processes of its own. So its crashes and its memory are not the program's, it
// needs nothing of the dynamic loader's, and it can finish a kernel for the cache after the program
// has ended. A process works on one request at a time, and is kept for the next.
#pragma once

#include "runtime-cpu/jit/JitProtocol.h"

#include <memory>

namespace cucc::runtime {

class JitProcess;

/// The build ID of the JIT's file. Empty if that cannot be read.
const std::string &jitBuildId();

/// A request that has been sent.
class JitRequest {
public:
  /// With a `cacheKey`, the JIT stores its answer in the cache. Throws std::runtime_error.
  JitRequest(protocol::Job job, const protocol::Fields &arguments, const std::string &cacheKey,
             protocol::Budget budget);
  ~JitRequest();

  /// Waits for the answer, which starts with its kind. May be called once.
  std::string answer();

private:
  std::unique_ptr<JitProcess> process;
};

} // namespace cucc::runtime
