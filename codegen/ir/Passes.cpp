#include "codegen/ir/Passes.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

using namespace llvm;

namespace cucc::codegen {
namespace {

void dump(const Module &module, StringRef folder, size_t index, const Pass &pass,
          const PassOptions &options) {
  constexpr size_t kLongestStem = 180;
  const StringRef stem =
      options.kernel.empty() ? sys::path::filename(module.getSourceFileName()) : options.kernel;
  logAllUnhandledErrors(writeIr(module, formatv("{0}/{1}.{2:d2}-{3}.ll", folder,
                                                stem.take_front(kLongestStem), index, pass.name)),
                        errs(), "cucc: CUCC_DUMP_IR: ");
}

void verify(const Module &module, const Pass &pass) {
  std::string problems;
  if (raw_string_ostream stream(problems); verifyModule(module, &stream))
    reportFatalInternalError("the pass " + pass.name + " left broken IR: " + problems);
}

} // namespace

Error writeIr(const Module &module, const Twine &path) {
  return writeToOutput(path.str(), [&](raw_ostream &stream) {
    stream << module;
    return Error::success();
  });
}

Error runPasses(ArrayRef<Pass> passes, Module &module, const PassOptions &options) {
  const char *folder = std::getenv("CUCC_DUMP_IR");
  const bool verifies = folder || std::getenv("CUCC_VERIFY_IR");
  for (const auto &[index, pass] : enumerate(passes)) {
    if (Error error = pass.run(module, options))
      return error;
    if (folder)
      dump(module, folder, index, pass, options);
    if (verifies)
      verify(module, pass);
  }
  return Error::success();
}

} // namespace cucc::codegen
