#include "codegen/ir/Passes.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>

#include <atomic>
#include <cstdlib>

using namespace llvm;

namespace cucc::codegen {

static SmallVector<StringRef> disabledPasses() {
  SmallVector<StringRef> names;
  StringRef(std::getenv("CUCC_DISABLE_PASSES")).split(names, ',', -1, /*KeepEmpty=*/false);
  return names;
}

bool isDisabled(StringRef pass) { return is_contained(disabledPasses(), pass); }

Error checkDisabledPasses(ArrayRef<PassInfo> all) {
  for (const StringRef name : disabledPasses()) {
    const auto *pass = std::ranges::find(all, name, &PassInfo::name);
    if (pass == all.end())
      return createStringError("CUCC_DISABLE_PASSES: no optional pass is named '" + name + "'");
    if (pass->need == Need::Required)
      return createStringError("CUCC_DISABLE_PASSES: the pass '" + name + "' is required");
  }
  return Error::success();
}

void inspectAfter(StringRef pass, const Module &module, const Printable &text, StringRef unitName) {
  const char *folder = std::getenv("CUCC_DUMP_IR");
  if (folder) {
    // A mangled name can be longer than a file's name may be.
    constexpr size_t kLongestStem = 180;
    static std::atomic<unsigned> dumps;
    const std::string path =
        formatv("{0}/{1}.{2:d3}-{3}.ll", folder, unitName.take_front(kLongestStem), dumps++, pass);
    logAllUnhandledErrors(writeIr(text, path), errs(), "cucc: CUCC_DUMP_IR: ");
  }
  if (!folder && !std::getenv("CUCC_VERIFY_IR"))
    return;
  std::string problems;
  if (raw_string_ostream stream(problems); verifyModule(module, &stream))
    reportFatalInternalError("the pass " + pass + " left broken IR: " + problems);
}

Error writeIr(const Printable &text, const Twine &path) {
  return writeToOutput(path.str(), [&](raw_ostream &stream) {
    stream << text;
    return Error::success();
  });
}

} // namespace cucc::codegen
