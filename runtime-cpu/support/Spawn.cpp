// A child that is cloned without an exit signal is hidden from wait(), but execve would reveal it
// again. So an intermediate child starts the helper and exits, and init adopts the helper. If the
// program itself adopts orphans, or init leaves them as zombies, the intermediate child stays alive
// as the helper's parent.
//
// Until execve, both children share the program's memory, so they make only raw system calls.
#include "runtime-cpu/support/Spawn.h"

#include "runtime-cpu/support/Limits.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Sanitizers.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <memory>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <system_error>

// ThreadSanitizer treats clone as a fork, but does not intercept this alias.
extern "C" int __clone(int (*body)(void *), void *stack, int flags, void *argument, ...) noexcept;

namespace cucc::runtime {
namespace {

bool adoptsOrphans() {
  int isSubreaper = 0;
  prctl(PR_GET_CHILD_SUBREAPER, &isSubreaper);
  return isSubreaper || getpid() == 1;
}

/// Containers often run `sleep` or `tail` as init, which never reap. Each run would then leak a
/// process ID.
bool initLeavesZombies() {
  // Valgrind prints a warning for pidfd_open.
  if (RUNNING_ON_VALGRIND)
    return false;
  // An init that does reap may still be slow, so a few zombies prove nothing. It may also have many
  // live children, so the search is bounded.
  constexpr int kManyZombies = 32, kMostExamined = 2 * kManyZombies;
  std::ifstream children("/proc/1/task/1/children");
  int examined = 0, zombies = 0;
  for (pid_t child; examined++ < kMostExamined && children >> child;) {
    const File process(syscall(SYS_pidfd_open, child, 0));
    pollfd ended{process.get(), POLLIN, 0};
    zombies += poll(&ended, 1, 0) > 0;
  }
  return zombies >= kManyZombies;
}

struct Spawn {
  std::string path;
  std::vector<std::string> settings;
  int socket;
  std::vector<const char *> environment = {};
  const bool parentStays = adoptsOrphans() || initLeavesZombies();
  const cpu_set_t affinity = processAffinity();
  const Mapping parentStack{64 * kKiB}, helperStack{64 * kKiB};
  pid_t stayingParent = 0;
};

int becomeHelper(void *argument) {
  const Spawn &spawn = *static_cast<const Spawn *>(argument);
  // Leave the program's process group. Keys such as Ctrl-C signal the whole group, and the program
  // may survive them.
  syscall(SYS_setpgid, 0, 0);
  syscall(SYS_sched_setaffinity, 0, sizeof spawn.affinity, &spawn.affinity);
  syscall(SYS_dup3, spawn.socket, STDIN_FILENO, 0);
  closefrom(STDOUT_FILENO);
  for ([[maybe_unused]] const int output : {STDOUT_FILENO, STDERR_FILENO})
    syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
  // If the file has lost its execute permission, as in a zip archive, run it through the dynamic
  // loader.
  const char *const command[] = {"/lib64/ld-linux-x86-64.so.2", spawn.path.c_str(), nullptr};
  syscall(SYS_execve, command[1], command + 1, spawn.environment.data());
  syscall(SYS_execve, command[0], command, spawn.environment.data());
  return EXIT_FAILURE;
}

pid_t startHelper(Spawn &spawn) {
  return __clone(becomeHelper, spawn.helperStack.end(), CLONE_VM | CLONE_VFORK | SIGCHLD, &spawn);
}

int becomeParent(void *argument) {
  Spawn &spawn = *static_cast<Spawn *>(argument);
  // If SIGCHLD were ignored, wait4 would fail and set the errno of one of the program's threads.
  const uint64_t defaultAction[4] = {};
  syscall(SYS_rt_sigaction, SIGCHLD, defaultAction, nullptr, sizeof(uint64_t));
  if (startHelper(spawn) < 0)
    return errno;
  if (spawn.parentStays) {
    closefrom(0);
    syscall(SYS_wait4, -1, nullptr, 0, nullptr);
  }
  return 0;
}

/// Waits for the helper's parent, and returns its exit status.
int reap(pid_t parent) {
  int status = 0;
  TEMP_FAILURE_RETRY(syscall(SYS_wait4, parent, &status, __WCLONE, nullptr));
  return WEXITSTATUS(status);
}

/// Returns an error number, or 0.
int start(Spawn &spawn) {
  const int flags = CLONE_VM | CLONE_UNTRACED | (spawn.parentStays ? 0 : CLONE_VFORK);
  errno = EINVAL;
  const pid_t parent =
      RUNNING_ON_VALGRIND ? -1 : __clone(becomeParent, spawn.parentStack.end(), flags, &spawn);
  // An emulator may not support these clone flags. The helper then starts as an ordinary child.
  if (parent < 0)
    return errno == EINVAL && startHelper(spawn) >= 0 ? 0 : errno;
  if (!spawn.parentStays)
    return reap(parent);
  spawn.stayingParent = parent;
  return 0;
}

} // namespace

std::function<void()> spawnUnseen(const std::string &path, std::vector<std::string> environment,
                                  int socket) {
  auto spawn = std::make_unique<Spawn>(path, std::move(environment), socket);
  for (const std::string &setting : spawn->settings)
    spawn->environment.push_back(setting.c_str());
  spawn->environment.push_back(nullptr);
  // None of the program's handlers may run in the children.
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  const int error = start(*spawn);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (error)
    throw std::system_error(error, std::generic_category(), "cannot start " + path);
  if (!spawn->stayingParent)
    return nullptr;
  // The helper's parent runs on a stack in `spawn`, so `spawn` must live until that process is
  // reaped, which may be never.
  return [inUse = spawn.release()] {
    reap(inUse->stayingParent);
    delete inUse;
  };
}

} // namespace cucc::runtime
