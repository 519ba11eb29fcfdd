// The cucc command, which is also installed as nvcc.
#include "compiler/Architecture.h"
#include "compiler/CommandLine.h"
#include "compiler/Execute.h"
#include "compiler/Toolkit.h"

using namespace cucc::driver;

int main(int argc, char **argv) {
  Strings words(argv + 1, argv + argc);
  // sccache asks each program that --dryrun lists to preprocess a C file. If the front end defined
  // __NVCC__ there, sccache would take it for nvcc and ask for its steps in turn, without end.
  if (llvm::StringRef(argv[0]).ends_with(kFrontEnd) && !llvm::is_contained(words, "-x"))
    words.emplace_back("-U__NVCC__");
  const CommandLine commandLine(std::move(words));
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
    return execute(makePlan(commandLine, prefix), commandLine);
  }
}
