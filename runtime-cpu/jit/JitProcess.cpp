#include "runtime-cpu/jit/JitProcess.h"

#include "cucc/abi/jit_transport.h"
#include "runtime-cpu/jit/DiskCache.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Spawn.h"

#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <set>
#include <sys/socket.h>
#include <sys/stat.h>
#include <system_error>

namespace cucc::runtime {
namespace {

/// The JIT's path and the identities of the JIT and the CPU, which are read only once.
struct Installation {
  const std::string path = besideRuntime("libcucc-jit.so");
  const Identities identities{jit::readJitIdentity(path.c_str()), jit::readCpuIdentity()};
  const int error = identities.jit ? 0 : errno; ///< Why the JIT cannot be started.
};

/// Returns the environment for the JIT. Other variables of the program, such as LD_PRELOAD, are not
/// meant for the JIT.
std::vector<std::string> jitEnvironment() {
  // The disabled passes are part of every cache key. This entry comes first, to override any value
  // that the program has set since the settings were read.
  std::vector<std::string> kept{"CUCC_DISABLE_PASSES=" + settings().disabledPasses};
  for (char **entry = environ; entry && *entry; ++entry)
    if (const std::string_view setting = *entry;
        setting.starts_with("CUCC_") || setting.starts_with("LD_LIBRARY_PATH="))
      kept.emplace_back(setting);
  return kept;
}

/// Duplicates `file` to a descriptor above the standard streams. A program whose standard streams
/// are closed would otherwise print into it.
File aboveStandardStreams(const File &file) {
  return File(fcntl(file.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

/// The JIT's processes that the runtime has to reap, as init will not.
struct Unreaped {
  const pid_t owner = getpid(); ///< A forked child does not own these processes.
  std::mutex mutex;
  std::set<JitProcess *> processes;
};

} // namespace

class JitProcess {
public:
  JitProcess() {
    const Installation &file = immortal<Installation>();
    if (file.error)
      throw std::system_error(file.error, std::generic_category(), file.path);
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    const File theirs = ends[0] < 0 ? File() : aboveStandardStreams(File(ends[0]));
    if (theirs.isOpen())
      socket = aboveStandardStreams(File(ends[1]));
    if (!socket.isOpen() || fstat(socket.get(), &identity) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot connect to the JIT");
    reap = spawnUnseen(file.path, jitEnvironment(), theirs.get());
    Unreaped &unreaped = immortal<Unreaped>();
    if (const std::lock_guard lock(unreaped.mutex); reap)
      unreaped.processes.insert(this);
  }
  JitProcess(const JitProcess &) = delete;
  ~JitProcess() {
    Unreaped &unreaped = immortal<Unreaped>();
    if (const std::lock_guard lock(unreaped.mutex); unreaped.processes.erase(this))
      endAndReap();
    if (!ownsSocket())
      socket.release();
  }

  /// Closes the connection, and waits for the process to exit, which it does at once.
  void endAndReap() const {
    if (ownsSocket() && shutdown(socket.get(), SHUT_RDWR) == 0)
      reap();
  }

  bool mustBeReaped() const { return bool(reap); }

  /// Whether the process is still waiting for a request.
  bool isAlive() const {
    pollfd hangUp{socket.get(), POLLIN, 0};
    return ownsSocket() && poll(&hangUp, 1, 0) == 0;
  }

  File socket;

private:
  /// Checks that the descriptor is still this socket. The program may have closed all its
  /// descriptors and reused the number.
  bool ownsSocket() const {
    struct stat status;
    return fstat(socket.get(), &status) == 0 && status.st_dev == identity.st_dev &&
           status.st_ino == identity.st_ino;
  }

  struct stat identity{};
  std::function<void()> reap;
};

namespace {

/// Runs after the program's exit handlers, which may still launch kernels.
[[gnu::destructor]] void reapAtExit() {
  Unreaped &unreaped = immortal<Unreaped>();
  if (unreaped.owner != getpid())
    return;
  const std::lock_guard lock(unreaped.mutex);
  for (const JitProcess *process : std::exchange(unreaped.processes, {}))
    process->endAndReap();
}

class IdleProcesses {
public:
  std::unique_ptr<JitProcess> take() {
    for (const std::lock_guard lock(mutex); !idle.empty();) {
      std::unique_ptr<JitProcess> process = std::move(idle.back());
      idle.pop_back();
      if (process->isAlive())
        return process;
    }
    return std::make_unique<JitProcess>();
  }

  void give(std::unique_ptr<JitProcess> process) {
    const std::lock_guard lock(mutex);
    if (idle.size() < settings().threads)
      idle.push_back(std::move(process));
  }

private:
  std::mutex mutex;
  std::vector<std::unique_ptr<JitProcess>> idle;
};

} // namespace

Identities identities() { return immortal<Installation>().identities; }

JitRequest::JitRequest(const jit::Job &job, const std::string &cacheKey, jit::Budget budget)
    : process(immortal<IdleProcesses>().take()) {
  const std::string cacheFile = cacheKey.empty() ? "" : prepareCacheFile(cacheKey);
  // Jobs without a budget are those that the program waits for, so it was killed if it has ended.
  const bool mayOutlive =
      budget.processorNanoseconds && !cacheFile.empty() && !process->mustBeReaped();
  jit::Request request{job, budget, identities().cpu, cacheFile, cacheKey, mayOutlive};
  jit::Encoder encoder;
  transcode(encoder, request);
  // If sending fails, the process may still have said why it ended. If it has not ended, it must
  // not wait for the rest of the request.
  if (!jit::sendMessage(process->socket.get(), {jit::bytesOf(identities().jit), encoder.message}))
    shutdown(process->socket.get(), SHUT_WR);
}

JitRequest::~JitRequest() = default;

std::string JitRequest::answer() {
  CUCC_ASSERT(process, "a request has one answer");
  std::unique_ptr<JitProcess> asked = std::move(process);
  std::optional<std::string> answer = jit::receiveMessage(asked->socket.get());
  if (!answer || answer->empty())
    return char(jit::Outcome::Failure) + std::string("the JIT ended without an answer");
  if (jit::Outcome(answer->front()) != jit::Outcome::Failure)
    immortal<IdleProcesses>().give(std::move(asked));
  return std::move(*answer);
}

} // namespace cucc::runtime
