// The JIT's process. It answers the requests on its standard input until the runtime closes that.
// Whatever goes wrong, it tries to say what, and ends; the runtime starts another for its next
// request.
#include "cucc/abi/jit.h"
#include "runtime-cpu/jit/DiskCache.h"
#include "runtime-cpu/jit/JitProtocol.h"
#include "runtime-cpu/support/Mapping.h"

#include <csignal>
#include <fstream>
#include <poll.h>
#include <sys/resource.h>
#include <sys/time.h>

extern "C" const char __ehdr_start[];

namespace cucc::runtime::protocol {
namespace {

using Arguments = std::span<const std::string>;

/// Async-signal-safe, and allocates nothing.
[[noreturn]] void fail(std::string_view what, std::string_view detail = "") {
  const size_t counts[] = {1, sizeof kFailure + what.size() + detail.size()};
  for (const std::string_view part : {bytesOf(counts), bytesOf(kFailure), what, detail})
    if (write(STDIN_FILENO, part.data(), part.size()) < 0)
      break;
  _exit(EXIT_FAILURE);
}

void setSoftLimit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void catchFailures() {
  cuccJitOnFatalError([](const char *reason) { fail("the JIT failed: ", reason); });
  std::set_new_handler([] { fail("the JIT ran out of memory"); });

  static char signalStack[64 * kKiB];
  const stack_t stack{.ss_sp = signalStack, .ss_flags = 0, .ss_size = sizeof signalStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = [](int signal) {
    if (signal == SIGPROF)
      fail("the JIT ran over its time budget");
    fail("the JIT crashed: ", sigdescr_np(signal));
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGXCPU, SIGPROF})
    sigaction(signal, &action, nullptr);
  sigprocmask(SIG_SETMASK, &action.sa_mask, nullptr);

  setSoftLimit(RLIMIT_STACK, 64 * kMiB);
  // When the machine runs out of memory, this process is to be killed before the program.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

/// Killing the program does not kill this process, so each second of work checks that it is wanted.
void endWithProgram(bool enabled) {
  struct sigaction action{};
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int) {
    if (pollfd closed{STDIN_FILENO, POLLRDHUP, 0}; poll(&closed, 1, 0) > 0)
      _exit(EXIT_FAILURE);
  };
  sigaction(SIGVTALRM, &action, nullptr);
  const timeval period{.tv_sec = enabled ? 1 : 0, .tv_usec = 0};
  const itimerval timer{.it_interval = period, .it_value = period};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void enforce(const Budget &budget) {
  constexpr int64_t kMicroseconds = 1'000'000;
  const int64_t time = (budget.processorTime + kMicrosecond - 1) / kMicrosecond;
  const itimerval timer{.it_interval = {},
                        .it_value = {time / kMicroseconds, time % kMicroseconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  endWithProgram(!budget.processorTime);
  setSoftLimit(RLIMIT_DATA, budget.memoryBytes ? budget.memoryBytes : RLIM_INFINITY);
}

void keepAnswer(void *answer, bool succeeded, const char *data, size_t bytes) {
  static_cast<std::string *>(answer)->assign(1, succeeded ? kResult : kRefusal).append(data, bytes);
}

void compileKernel(Arguments arguments, const char *cpu, std::string &answer) {
  auto request = recordFrom<jit::Request>(arguments[0]);
  request.kernel = arguments[1].c_str();
  request.cpu = arguments[2].empty() ? cpu : arguments[2].c_str();
  std::vector<abi::Module> units;
  for (const std::string &bitcode : arguments.subspan(3)) {
    abi::Module &unit = units.emplace_back();
    unit.bitcode = bitcode.data();
    unit.bitcodeBytes = bitcode.size();
  }
  request.units = units;
  cuccJitCompile(&request, keepAnswer, &answer);
}

struct UnoptimisedModule : abi::Module {
  explicit UnoptimisedModule(Arguments arguments)
      : abi::Module{}, checkable(recordFrom<abi::Checkable>(arguments[0])) {
    checkable.bitcode = arguments[1].data();
    for (const std::string &name : arguments.subspan(2))
      table.push_back({name.c_str(), name == abi::kCheckableName ? &checkable : nullptr});
    symbols = table.data();
    symbolCount = table.size();
  }
  UnoptimisedModule(const UnoptimisedModule &) = delete;

  abi::Checkable checkable;
  std::vector<abi::Symbol> table;
};

void compileChecked(Arguments arguments, const char *cpu, std::string &answer) {
  const UnoptimisedModule module(arguments.subspan(1));
  cuccJitCompileChecked(&module, arguments[0].c_str(), cpu, keepAnswer, &answer);
}

void compileInstance(Arguments arguments, const char *cpu, std::string &answer) {
  UnoptimisedModule module(arguments.subspan(2));
  module.kernelCount = recordFrom<uint32_t>(arguments[0]);
  module.bitcode = arguments[1].data();
  module.bitcodeBytes = arguments[1].size();
  cuccJitCompileInstance(&module, cpu, keepAnswer, &answer);
}

std::string answerTo(const Message &request) {
  const Arguments arguments = Arguments(request).subspan(kArguments);
  // An emulator such as valgrind gives the program fewer instructions than this process has.
  const char *const cpu = request[kCpuIdentity] == cpu::identity() ? "" : "x86-64-v3";
  std::string answer;
  switch (recordFrom<Job>(request[kJob])) {
  case Job::Kernel:
    compileKernel(arguments, cpu, answer);
    break;
  case Job::Ptx:
    cuccJitCompilePtx(arguments[0].data(), arguments[0].size(), cpu, keepAnswer, &answer);
    break;
  case Job::Checked:
    compileChecked(arguments, cpu, answer);
    break;
  case Job::Instance:
    compileInstance(arguments, cpu, answer);
    break;
  case Job::ReadObjects:
    cuccJitReadObjects(arguments[0].data(), arguments[0].size(), keepAnswer, &answer);
    break;
  case Job::Locate:
    cuccJitLocate(arguments[0].c_str(), recordFrom<uint64_t>(arguments[1]), keepAnswer, &answer);
    break;
  }
  return answer;
}

void serve() {
  catchFailures();
  const std::string buildId = buildIdOf({__ehdr_start, kBytesWithBuildId});
  while (const std::optional<Message> received = receive(STDIN_FILENO)) {
    const Message &request = *received;
    if (request[kBuildId] != buildId)
      fail("the JIT was replaced while the program ran");
    enforce(recordFrom<Budget>(request[kBudget]));
    const std::string answer = answerTo(request);
    enforce({});
    // The cache comes first, as the program may have ended.
    writeCache(request[kCacheDirectory], request[kCacheKey], answer);
    send(STDIN_FILENO, {answer});
  }
}

} // namespace
} // namespace cucc::runtime::protocol

int main() {
  cucc::runtime::protocol::serve();
  // Destroying LLVM's globals would only take time.
  _exit(EXIT_SUCCESS);
}
