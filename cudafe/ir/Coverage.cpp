#include "cudafe/ir/Coverage.h"

#include "codegen/Gcov.h"
#include "codegen/ir/PortableIr.h"
#include "cudafe/support/WriteFile.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace cucc::cudafe {

void Coverage::countHostCode(Module &module) {
  // GCC makes its counters atomic under these flags.
  const bool isAtomic = any_of(job.hostFlags, [](StringRef flag) {
    return is_contained(
        {"-pthread", "-fopenmp", "-fprofile-update=atomic", "-fprofile-update=prefer-atomic"},
        flag);
  });
  if (isOn)
    host = codegen::countArcs(module, {"cucc.counts", job.prefix + "/include/", isAtomic});
}

void Coverage::countDeviceCode(Module &module) {
  if (!isOn)
    return;
  device = codegen::countArcs(module, {"cucc.counts", job.prefix + "/include/", /*isAtomic=*/true});
  device.counters.insert(0, codegen::kDeviceSymbolPrefix);
}

Error Coverage::finish(Module &module) {
  if (!isOn)
    return Error::success();
  SmallString<128> directory, stem(job.output);
  if (std::error_code error = sys::fs::current_path(directory))
    return errorCodeToError(error);
  sys::path::make_absolute(directory, stem);
  sys::path::replace_extension(stem, "");
  codegen::GcovUnit unit{{}, directory.str().str(), (stem + ".gcda").str(), {host, device}};
  static_cast<void>(unit.gcc.tryParse(hostCompiler.gnuVersion));
  // A .gcda file from an earlier build describes different code, so the program would refuse to
  // merge its counts into it.
  if (std::error_code error = sys::fs::remove(unit.dataFile))
    return createFileError(unit.dataFile, error);
  return writeFile((stem + ".gcno").str(), codegen::registerWithGcov(module, unit));
}

} // namespace cucc::cudafe
