// The cucc command, which is also installed as nvcc.
#include "compiler/Architecture.h"
#include "compiler/CommandLine.h"
#include "compiler/Execute.h"
#include "compiler/Toolkit.h"

using namespace cucc::driver;

int main(int argc, char **argv) {
  const CommandLine commandLine(Strings(argv + 1, argv + argc));
  if (commandLine.has(Option::Help)) {
    printHelp(llvm::outs());
  } else if (commandLine.has(Option::Version)) {
    printVersion(llvm::outs());
  } else if (commandLine.has(Option::ListArchitectures, Option::ListCodes)) {
    listArchitectures(commandLine, llvm::outs());
  } else {
    std::string prefix = findPrefix(argv[0]);
    // CMake asks for these with an input that does not exist.
    if (commandLine.has(Option::Verbose, Option::DryRun))
      printToolkitVariables(prefix, llvm::errs());
    hideOtherToolkitHeaders();
    return execute(makePlan(commandLine, prefix), commandLine);
  }
}
