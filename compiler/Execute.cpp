// Every step runs in a child process, even those that cucc does itself. The parent only waits, with
// signals blocked, so that it can clean up after any failure, crash or interrupt.
#include "compiler/Execute.h"

#include "compiler/Messages.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace cucc::driver {
namespace {

using Clock = std::chrono::steady_clock;

void printCommand(const Strings &command) {
  std::string line = "#$";
  llvm::raw_string_ostream out(line);
  for (const std::string &word : command)
    llvm::sys::printArg(out << ' ', word, /*Quote=*/llvm::is_contained(word, '\''));
  llvm::errs() << line + "\n";
}

/// Replaces this process with `command`. Returns only on failure.
void replaceProcess(Strings command) {
  std::vector<char *> words;
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  printMessage("error", "cannot run '" + command[0] + "': " + std::strerror(errno));
}

void removeFiles(const Strings &files) {
  for (const std::string &file : files)
    if (file != "-" && fs::get_file_type(file, /*Follow=*/false) == fs::file_type::regular_file)
      std::remove(file.c_str());
}

/// Runs steps as child processes, several at a time.
class Runner {
public:
  Runner(unsigned parallelSteps, bool verbose);
  /// Delivers the signal that interrupted the steps, if one did.
  ~Runner();

  /// Runs all of `steps` even if one fails, so that all their diagnostics appear.
  bool runStage(llvm::ArrayRef<Step> steps);

  std::string timings; ///< A CSV row for each finished step.

private:
  struct Child {
    const Step *step;
    Clock::time_point start;
  };

  void start(const Step &step);
  void awaitSignal();
  void finish(const Child &child, int status);

  const unsigned parallelSteps;
  const bool verbose;
  sigset_t awaited{}, original{};
  llvm::MapVector<pid_t, Child> children;
  int interrupt = 0;
  bool failed = false;
};

Runner::Runner(unsigned parallelSteps, bool verbose)
    : parallelSteps(parallelSteps), verbose(verbose) {
  // If our parent ignored SIGCHLD, the system would discard the statuses of the steps.
  std::signal(SIGCHLD, SIG_DFL);
  sigemptyset(&awaited);
  for (int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN)
      sigaddset(&awaited, signal);
  }
  sigprocmask(SIG_BLOCK, &awaited, &original);
}

Runner::~Runner() {
  if (interrupt) {
    if (interrupt != SIGPIPE)
      printMessage("error", llvm::Twine("stopped by a signal: ") + strsignal(interrupt));
    raise(interrupt);
  }
  sigprocmask(SIG_SETMASK, &original, nullptr);
}

bool Runner::runStage(llvm::ArrayRef<Step> steps) {
  while (!children.empty() || (!steps.empty() && !interrupt)) {
    if (!steps.empty() && !interrupt && children.size() < parallelSteps)
      start(steps.consume_front());
    else
      awaitSignal();
  }
  return !failed && !interrupt;
}

void Runner::start(const Step &step) {
  if (verbose)
    printCommand(step.command);
  pid_t child = fork();
  if (child > 0) {
    children[child] = {&step, Clock::now()};
    return;
  }
  if (child < 0) {
    printMessage("error", llvm::Twine("cannot start a process: ") + std::strerror(errno));
    failed = true;
    return;
  }
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  sigprocmask(SIG_SETMASK, &original, nullptr);
  bool done = false;
  if (step.work)
    done = step.work();
  else
    replaceProcess(step.command);
  _exit(done ? EXIT_SUCCESS : EXIT_FAILURE);
}

void Runner::awaitSignal() {
  int signal = 0, status = 0;
  sigwait(&awaited, &signal);
  if (signal != SIGCHLD) {
    interrupt = signal;
    for (const auto &[id, child] : children)
      kill(id, SIGTERM);
  }
  for (pid_t id = 0; (id = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (auto *child = children.find(id); child != children.end()) {
      finish(child->second, status);
      children.erase(child);
    }
  }
}

void Runner::finish(const Child &child, int status) {
  const Step &step = *child.step;
  if (status == 0) {
    std::string output = step.outputs.empty() ? "" : step.outputs[0];
    timings += llvm::formatv(
        "{},\"{}\",{:f1},ms\n", llvm::sys::path::filename(step.command[0]),
        llvm::join(llvm::split(output, '"'), "\"\""),
        std::chrono::duration<double, std::milli>(Clock::now() - child.start).count());
    return;
  }
  failed = true;
  removeFiles(step.outputs);
  if (WIFSIGNALED(status) && !interrupt && !sigismember(&awaited, WTERMSIG(status)))
    printMessage("error", "'" + llvm::join(step.command, " ") +
                              "' ended with a signal: " + strsignal(WTERMSIG(status)));
}

bool appendTimings(const std::string &file, const std::string &rows) {
  uint64_t size = 0;
  bool hasHeading = file != "-" && !fs::file_size(file, size) && size > 0;
  std::error_code error;
  llvm::raw_fd_ostream out(file, error, fs::OF_Append);
  if (!error) {
    out << (hasHeading ? "" : "phase name,phase output file,metric,unit\n") << rows;
    out.flush();
    error = out.error();
    out.clear_error();
  }
  return !error || succeeded(llvm::createFileError(file, error));
}

bool runStages(const Plan &plan, const CommandLine &commandLine) {
  Runner runner(plan.parallelSteps, commandLine.has(Option::Verbose));
  const std::string &directory = plan.temporaryDirectory;
  if (!directory.empty())
    if (auto error = fs::create_directory(directory, /*IgnoreExisting=*/false, fs::owner_all))
      return succeeded(llvm::createFileError(directory, error));

  bool done = llvm::all_of(plan.stages, [&](const auto &steps) { return runner.runStage(steps); });

  removeFiles(plan.temporaryFiles);
  if (!directory.empty())
    std::ignore = fs::remove_directories(directory);
  auto timeFile = commandLine.last(Option::Time);
  return done && (!timeFile || appendTimings(*timeFile, runner.timings));
}

} // namespace

int execute(const Plan &plan, const CommandLine &commandLine) {
  if (commandLine.has(Option::DryRun, Option::Clean)) {
    for (const std::vector<Step> &stage : plan.stages)
      for (const Step &step : stage)
        if (commandLine.has(Option::DryRun))
          printCommand(step.command);
        else
          removeFiles(step.outputs);
    return EXIT_SUCCESS;
  }
  if (!runStages(plan, commandLine))
    return EXIT_FAILURE;
  if (plan.program.empty())
    return EXIT_SUCCESS;
  replaceProcess(plan.program);
  return EXIT_FAILURE;
}

} // namespace cucc::driver
