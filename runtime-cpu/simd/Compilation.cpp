#include "runtime-cpu/simd/Compilation.h"

#include "runtime-cpu/core/Process.h"
#include "runtime-cpu/support/Settings.h"

#include <thread>

namespace cucc::runtime {
namespace {

std::atomic<unsigned> running;

void finishAtExit() {
  static std::once_flag once;
  std::call_once(once, atexit, [] {
    pollUntil([] { return running == 0 || processState == ProcessState::Forked; });
  });
}

std::vector<std::string> copyBitcodes(const Units &units) {
  std::vector<std::string> copies;
  for (const abi::Module &unit : units)
    copies.emplace_back(static_cast<const char *>(unit.bitcode), unit.bitcodeBytes);
  return copies;
}

struct Job {
  Compiled run() {
    for (size_t unit = 0; unit < units.size(); ++unit)
      units[unit].bitcode = bitcodes[unit].data();
    kernel.name = name.c_str();
    return obtainKernel(units, kernel, shape, facts, true).value();
  }

  Units units;
  abi::Kernel kernel;
  Shape shape;
  ArgumentFacts facts;
  std::vector<std::string> bitcodes = copyBitcodes(units);
  std::string name = kernel.name;
};

} // namespace

bool Compilation::isCoreFree() { return running == 0 || running + 1 < settings().threads; }

bool Compilation::start(const Units &units, const abi::Kernel &kernel, const Shape &shape,
                        const ArgumentFacts &facts) {
  if (State expected = Idle; !state.compare_exchange_strong(expected, Starting))
    return false;
  finishAtExit();
  const auto promise = std::make_shared<std::promise<Compiled>>();
  result = promise->get_future();
  ++running;
  try {
    std::thread([promise, job = Job{units, kernel, shape, facts}]() mutable {
      promise->set_value(job.run());
      --running;
    }).detach();
  } catch (const std::exception &error) {
    promise->set_value({false, error.what()});
    --running;
  }
  state = Running;
  return true;
}

std::optional<Compiled> Compilation::take(Nanoseconds patience) {
  State expected = Running;
  if (state != Running ||
      result.wait_for(std::chrono::nanoseconds(patience)) != std::future_status::ready ||
      !state.compare_exchange_strong(expected, Taken))
    return std::nullopt;
  return result.get();
}

} // namespace cucc::runtime
