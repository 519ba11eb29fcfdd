#include "runtime-cpu/schedule/WatchedWork.h"

#include "runtime-cpu/support/Lifetime.h"

#include <boost/intrusive/list.hpp>

namespace cucc::runtime {
namespace {

struct Watched {
  SpinLock mutex;
  boost::intrusive::list<WatchedWork> all;
};

} // namespace

WatchedWork::WatchedWork(void *work, Inspect inspect) : work(work), inspect(inspect) {
  Watched &watched = immortal<Watched>();
  const std::lock_guard lock(watched.mutex);
  watched.all.push_back(*this);
}

WatchedWork::~WatchedWork() {
  Watched &watched = immortal<Watched>();
  const std::lock_guard lock(watched.mutex);
  watched.all.erase(watched.all.iterator_to(*this));
}

void WatchedWork::inspectAll() {
  Watched &watched = immortal<Watched>();
  const std::lock_guard lock(watched.mutex);
  for (const WatchedWork &each : watched.all)
    each.inspect(each.work, now());
}

} // namespace cucc::runtime
