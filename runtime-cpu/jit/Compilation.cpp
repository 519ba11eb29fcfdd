#include "runtime-cpu/jit/Compilation.h"

#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Threads.h"

namespace cucc::runtime {

static std::atomic<unsigned> running;

bool Compilation::isCoreFree() { return running == 0 || running + 1 < settings().threads; }

bool Compilation::start(const KernelRequest &request) {
  if (State expected = Idle; !state.compare_exchange_strong(expected, Starting))
    return false;
  const auto promise = std::make_shared<std::promise<Compiled>>();
  result = promise->get_future();
  const auto finish = [promise](Compiled compiled) {
    promise->set_value(std::move(compiled));
    --running;
  };
  const std::function<Compiled()> await = requestKernel(request);
  ++running;
  if (!startThread("cucc-compile", [finish, await] { finish(await()); }))
    finish({false, "no thread could be started to wait for the JIT"});
  state = Running;
  return true;
}

std::optional<Compiled> Compilation::take(Nanoseconds timeout) {
  State expected = Running;
  if (state != Running ||
      result.wait_for(std::chrono::nanoseconds(timeout)) != std::future_status::ready ||
      !state.compare_exchange_strong(expected, Taken))
    return std::nullopt;
  return result.get();
}

} // namespace cucc::runtime
