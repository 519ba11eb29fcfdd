// Lets a running command learn that it is taking long, without reading the clock itself. The
// monitor thread calls it back every few milliseconds.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <boost/intrusive/list_hook.hpp>

namespace cucc::runtime {

class WatchedWork : public boost::intrusive::list_base_hook<> {
public:
  using Inspect = void (*)(void *work, Nanoseconds time);

  /// No call of `inspect(work, time)` outlasts this object.
  WatchedWork(void *work, Inspect inspect);
  WatchedWork(const WatchedWork &) = delete;
  ~WatchedWork();

  static void inspectAll();

private:
  void *const work;
  const Inspect inspect;
};

} // namespace cucc::runtime
