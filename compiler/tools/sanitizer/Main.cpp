// The cucc-sanitizer command. The runtime performs the checks. This command enables them, runs the
// program, and prints the findings of its processes.

#include "compiler/tools/sanitizer/CommandLine.h"
#include "compiler/tools/sanitizer/Sarif.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>
#include <map>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cucc::sanitizer {
namespace {

/// The exit status when this command, and not the program, has failed.
constexpr int kOwnFailure = 255;

/// Collects the findings of all processes, folds repeats, and prints each as it arrives.
class Log {
public:
  Log(const CommandLine &line, raw_ostream &out) : line(line), out(out) {}

  void print(const Twine &text) {
    out << (line.prefix + (line.prefix.empty() ? "" : " ") + text).str() + '\n';
    out.flush();
  }

  /// Takes the records that have been appended since the last call.
  void readFrom(std::istream &file) {
    for (std::string part; getline(file, part, '\0');) {
      record += part;
      if (!file.eof())
        add(decode<Finding>(std::exchange(record, {})));
    }
    file.clear();
  }

  size_t count(bool errors) const {
    return count_if(findings,
                    [&](const Finding &each) { return kRules[each.kind].isError == errors; });
  }

  void printSummary();

  std::vector<Finding> findings;
  bool anyStarted = false;

private:
  void add(Finding finding);

  const CommandLine &line;
  raw_ostream &out;
  std::string record;
  std::map<std::pair<uint32_t, std::string>, size_t> indices;
};

void Log::add(Finding finding) {
  anyStarted = true;
  if (finding.kind >= std::size(kRules))
    return;
  if (const auto known = indices.find({finding.kind, finding.key}); known != indices.end()) {
    findings[known->second].count += finding.count;
    return;
  }
  if (finding.lines.empty())
    return;
  if (!line.printLimit || findings.size() < line.printLimit) {
    for (const Line &each : finding.lines)
      print((&each == finding.lines.data() ? "" : "    ") + textOf(each));
    print("");
  }
  indices[{finding.kind, finding.key}] = findings.size();
  findings.push_back(std::move(finding));
}

std::string counted(size_t count, StringRef noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

void Log::printSummary() {
  size_t repeats = 0;
  bool lacksLines = false;
  for (const Finding &finding : findings) {
    repeats += finding.count - 1;
    lacksLines |= finding.kind != kUnchecked &&
                  all_of(finding.lines, [](const Line &each) { return each.file.empty(); });
  }
  if (lacksLines)
    print("For source lines, build with -lineinfo, and plain C++ files with -g");
  if (repeats)
    print(counted(repeats, "repeat") + " folded");
  if (line.printLimit && findings.size() > line.printLimit)
    print(counted(findings.size() - line.printLimit, "report") + " not printed: see --print-limit");
  if ((line.options.checks & kAllTools) == kRacecheck)
    print(formatv("RACECHECK SUMMARY: {0} displayed ({1}, {2})", counted(findings.size(), "hazard"),
                  counted(count(true), "error"), counted(count(false), "warning")));
  else
    print("ERROR SUMMARY: " + counted(count(true), "error") +
          (count(false) ? ", " + counted(count(false), "warning") : ""));
}

pid_t child = 0;

/// Runs the program, calls `poll` now and then, and returns the status as waitpid gives it.
Expected<int> runProgram(ArrayRef<const char *> program, function_ref<void()> poll) {
  char *const *arguments = const_cast<char **>(program.data());
  int error = posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments, environ);
  // As with compute-sanitizer, a bare name may also be a file in the working directory.
  if (error == ENOENT)
    error = posix_spawn(&child, arguments[0], nullptr, nullptr, arguments, environ);
  if (error)
    return createStringError(Twine("cannot run '") + program[0] + "': " + strerror(error));
  // Forward termination signals to the program, so that the summary is still printed when the user
  // kills a program that hangs.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
    std::signal(signal, [](int received) { kill(child, received); });
  std::future<int> status = std::async(std::launch::async, [] {
    int result = 0;
    sys::RetryAfterSignal(-1, waitpid, child, &result, 0);
    return result;
  });
  while (status.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
    poll();
  poll();
  return status.get();
}

Error openIfNamed(const std::string &name, std::optional<raw_fd_ostream> &stream) {
  std::error_code error;
  if (!name.empty())
    stream.emplace(name, error);
  return error ? createStringError("cannot write '" + name + "': " + error.message())
               : Error::success();
}

Expected<int> check(CommandLine line, bool isComputeSanitizer) {
  std::optional<raw_fd_ostream> logFile, sarifFile;
  if (Error error = openIfNamed(line.logFile, logFile))
    return error;
  if (Error error = openIfNamed(line.sarifFile, sarifFile))
    return error;
  SmallString<128> findingsName;
  if (std::error_code error = sys::fs::createTemporaryFile("cucc-findings", "", findingsName))
    return createStringError("cannot make a temporary file: " + error.message());
  const FileRemover remover(findingsName);
  line.options.findingsFile = std::filesystem::absolute(findingsName.c_str());
  setenv(kOptionsVariable, encode(line.options).c_str(), /*overwrite=*/1);

  // Under compute-sanitizer's name, the banner and the summary go where scripts look for them.
  Log log(line, logFile ? *logFile : isComputeSanitizer ? outs() : errs());
  if (isComputeSanitizer)
    log.print("COMPUTE-SANITIZER");
  std::ifstream findings(line.options.findingsFile);
  Expected<int> status = runProgram(line.program, [&] { log.readFrom(findings); });
  if (!status)
    return status;
  const bool missesCuda = line.requiresCuda && !log.anyStarted;
  if (missesCuda)
    log.print("Error: nothing was checked, because no process loaded cucc's runtime");
  if (WIFSIGNALED(*status))
    log.print(Twine("The program was ended by a signal: ") + strsignal(WTERMSIG(*status)));
  if (isComputeSanitizer || !log.findings.empty())
    log.printSummary();
  if (sarifFile)
    writeSarif(log.findings, *sarifFile);

  if (log.count(/*errors=*/true) && line.errorExitCode)
    return line.errorExitCode;
  const int programStatus = WIFSIGNALED(*status) ? 128 + WTERMSIG(*status) : WEXITSTATUS(*status);
  if (programStatus && line.checksExitCode)
    return programStatus;
  return missesCuda ? kOwnFailure : 0;
}

Expected<int> run(StringRef command, ArrayRef<const char *> arguments) {
  Expected<CommandLine> line = parseCommandLine(arguments);
  if (!line)
    return line.takeError();
  if (line->wantsHelp)
    printHelp(command, outs());
  else if (line->wantsVersion)
    outs() << "cucc-sanitizer " CUCC_VERSION ", in place of Compute Sanitizer\n";
  else
    return check(std::move(*line), command == "compute-sanitizer");
  return 0;
}

} // namespace
} // namespace cucc::sanitizer

int main(int count, const char **arguments) {
  using namespace cucc::sanitizer;
  const StringRef command = sys::path::filename(arguments[0]);
  return ExitOnError((command + ": error: ").str(),
                     kOwnFailure)(run(command, ArrayRef(arguments, count).drop_front()));
}
