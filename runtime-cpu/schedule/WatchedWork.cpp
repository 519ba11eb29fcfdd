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

WatchedWork::WatchedWork(std::function<void(Nanoseconds)> inspect) : inspect(std::move(inspect)) {
  Locked<Watched>()->all.push_back(*this);
}

WatchedWork::~WatchedWork() {
  Locked<Watched>()->all.erase(decltype(Watched::all)::s_iterator_to(*this));
}

void WatchedWork::inspectAll() {
  ++roundCount.value;
  const Locked<Watched> watched;
  for (const WatchedWork &each : watched->all)
    each.inspect(now());
}

} // namespace cucc::runtime
