#include "runtime-cpu/core/DeviceVariables.h"

#include "runtime-cpu/core/Module.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"

#include <condition_variable>

namespace cucc::runtime {
namespace {

struct Turn {
  std::mutex mutex;
  std::condition_variable ended;
  int device = 0;
  unsigned users = 0;
};

} // namespace

void DeviceVariablesInPlace::enter(int device) {
  if (settings().devices == 1)
    return;
  Turn &turn = immortal<Turn>();
  std::unique_lock lock(turn.mutex);
  turn.ended.wait(lock, [&] { return turn.device == device || turn.users == 0; });
  if (turn.device != device)
    forEachModule([&](Module &module) { module.exchangeVariables(turn.device, device); });
  turn.device = device;
  ++turn.users;
  entered = true;
}

void DeviceVariablesInPlace::leave() {
  Turn &turn = immortal<Turn>();
  const std::lock_guard lock(turn.mutex);
  if (--turn.users == 0)
    turn.ended.notify_all();
}

} // namespace cucc::runtime
