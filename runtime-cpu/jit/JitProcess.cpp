#include "runtime-cpu/jit/JitProcess.h"

#include "runtime-cpu/jit/DiskCache.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Spawn.h"

#include <fcntl.h>
#include <poll.h>
#include <set>
#include <sys/socket.h>
#include <sys/stat.h>
#include <system_error>

namespace cucc::runtime {
namespace {

struct JitFile {
  JitFile() {
    const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string start(protocol::kBytesWithBuildId, '\0');
    if (file.isOpen() && read(file.get(), start.data(), start.size()) >= 0)
      buildId = protocol::buildIdOf(start);
    else
      error = errno;
  }

  const std::string path = besideRuntime("libcucc-jit.so");
  std::string buildId;
  int error = ENOEXEC; ///< Why there is no build ID.
};

/// The rest of the program's environment, such as LD_PRELOAD, is not meant for the JIT.
std::vector<std::string> jitEnvironment() {
  std::vector<std::string> kept;
  for (char **entry = environ; entry && *entry; ++entry)
    if (const std::string_view setting = *entry;
        setting.starts_with("CUCC_") || setting.starts_with("LD_LIBRARY_PATH="))
      kept.emplace_back(setting);
  return kept;
}

/// A program whose standard streams are closed would otherwise print into the file.
File aboveStandardStreams(const File &file) {
  return File(fcntl(file.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

/// The JIT's processes that the runtime has to reap, as init will not.
struct Unreaped {
  const pid_t owner = getpid(); ///< A forked child has a copy of this, but not the processes.
  std::mutex mutex;
  std::set<JitProcess *> processes;
};

} // namespace

class JitProcess {
public:
  JitProcess() {
    const JitFile &file = immortal<JitFile>();
    if (file.buildId.empty())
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

  /// Waits while it finishes the request in hand.
  void endAndReap() const {
    if (ownsSocket() && shutdown(socket.get(), SHUT_RDWR) == 0)
      reap();
  }

  /// Whether it still waits for a request.
  bool isAlive() const {
    pollfd hangUp{socket.get(), POLLIN, 0};
    return ownsSocket() && poll(&hangUp, 1, 0) == 0;
  }

  File socket;

private:
  /// The program may have closed all its descriptors, and have used the number again.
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

const std::string &jitBuildId() { return immortal<JitFile>().buildId; }

JitRequest::JitRequest(protocol::Job job, const protocol::Fields &arguments,
                       const std::string &cacheKey, protocol::Budget budget)
    : process(immortal<IdleProcesses>().take()) {
  const std::string directory =
      cacheKey.empty() ? "" : prepareCache(settings().cacheDirectory, cacheKey);
  protocol::Fields request(protocol::kArguments);
  request[protocol::kBuildId] = jitBuildId();
  request[protocol::kCpuIdentity] = cpu::identity();
  request[protocol::kJob] = protocol::bytesOf(job);
  request[protocol::kBudget] = protocol::bytesOf(budget);
  request[protocol::kCacheDirectory] = directory;
  request[protocol::kCacheKey] = cacheKey;
  request.insert(request.end(), arguments.begin(), arguments.end());
  // A process that has ended may have said why, and one that has not must not wait for the rest.
  if (!protocol::send(process->socket.get(), request))
    shutdown(process->socket.get(), SHUT_WR);
}

JitRequest::~JitRequest() = default;

std::string JitRequest::answer() {
  CUCC_ASSERT(process, "a request has one answer");
  std::unique_ptr<JitProcess> asked = std::move(process);
  std::optional<protocol::Message> message = protocol::receive(asked->socket.get());
  if (!message || message->size() != 1 || message->front().empty())
    return protocol::kFailure + std::string("the JIT ended without an answer");
  if (!message->front().starts_with(protocol::kFailure))
    immortal<IdleProcesses>().give(std::move(asked));
  return std::move(message->front());
}

} // namespace cucc::runtime
