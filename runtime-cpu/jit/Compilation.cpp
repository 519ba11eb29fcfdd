#include "runtime-cpu/jit/Compilation.h"

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Threads.h"

#include <utility>

namespace cucc::runtime {

static std::atomic<unsigned> running;

/// Whether one more compilation would still leave a core for running kernels.
static bool isCoreFree() { return running == 0 || running + 1 < settings().threads; }

void Compilation::obtain(bool mayCompile) {
  const std::lock_guard lock(mutex);
  if (state != State::Idle)
    return;
  if (const std::optional<Compiled> answer = obtainKernel(request, mayCompile))
    receive(*answer);
}

Nanoseconds Compilation::account(Nanoseconds saving, double expected) {
  // The first blocks may be slow only because they touch new pages. An estimate from them counts
  // once a fair part of the time to compile has really been spent.
  constexpr double kMostExtrapolation = 16;
  const Nanoseconds total = saved += saving;
  const double credible = std::min(total + expected, kMostExtrapolation * total);
  if (state == State::Running || (state == State::Idle && history + credible > predicted))
    advance(total + expected);
  return total;
}

void Compilation::anticipate(double expected, double duration) {
  if (expected > predicted)
    advance(saved + expected, duration);
}

void Compilation::advance(double inThisProcess, double duration) {
  // A process may end before a compilation does. Its successors then wait, or none would finish.
  const double delayWithoutCode =
      urgency == Urgency::Urgent ? history + std::max(inThisProcess / settings().threads, duration)
                                 : 0;
  constexpr double kAnHour = 3600e3 * kMillisecond;
  std::unique_lock lock(mutex);
  if (state == State::Idle && history + inThisProcess > predicted &&
      (delayWithoutCode > predicted || isCoreFree()))
    start(wasPostponed ? 0 : std::min(history + inThisProcess, kAnHour));
  if (state != State::Running)
    return;

  // Waiting frees this core for the JIT. It has an end, in case the prediction is far too low, but
  // allows for a machine that is much overloaded.
  constexpr Nanoseconds kMostOverrun = 10, kLeastPatience = 1000 * kMillisecond;
  if (const Nanoseconds elapsed = now() - startTime;
      urgency == Urgency::Urgent && delayWithoutCode > predicted - elapsed) {
    const Nanoseconds limit =
        kLeastPatience + kMostOverrun * predicted + std::min(delayWithoutCode, kAnHour);
    const std::shared_future<Compiled> awaited = pending;
    lock.unlock();
    const Profiled profiled([] { return Activity{Activity::Preparation, "waiting for the JIT"}; });
    awaited.wait_for(std::chrono::nanoseconds(limit - elapsed));
    lock.lock();
  }
  if (state == State::Running &&
      pending.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    receive(std::exchange(pending, {}).get());
}

/// Nothing waits at exit for the thread that this starts.
void Compilation::start(Nanoseconds allowance) {
  const auto promise = std::make_shared<std::promise<Compiled>>();
  pending = promise->get_future();
  const auto finish = [promise](Compiled compiled) {
    --running;
    promise->set_value(std::move(compiled));
  };
  const std::function<Compiled()> await = requestKernel(request, allowance);
  ++running;
  if (!startThread("cucc-compile", [finish, await] { finish(await()); }))
    finish({false, "no thread could be started to wait for the JIT"});
  startTime = now();
  state = State::Running;
}

void Compilation::receive(const Compiled &answer) {
  if (answer.postponedUntil) {
    predicted = answer.postponedUntil;
    wasPostponed = true;
    state = State::Idle;
    return;
  }
  install(answer);
  state = State::Done;
}

} // namespace cucc::runtime
