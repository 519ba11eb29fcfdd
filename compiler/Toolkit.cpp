#include "compiler/Toolkit.h"

#include "cucc/abi/toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cucc::driver {

std::string findPrefix(const char *program) {
  std::string executable = fs::getMainExecutable(program, reinterpret_cast<void *>(&findPrefix));
  return path::parent_path(path::parent_path(executable)).str();
}

void printVersion(llvm::raw_ostream &out) {
  // Build systems search this text for nvcc's quoted banner and for the release number.
  out << "cucc " CUCC_VERSION
         ", an independent stand-in for \"nvcc: NVIDIA (R) Cuda compiler driver\"\n"
      << llvm::formatv("Cuda compilation tools, release {0}.{1}, V{0}.{1}.{2}\n", abi::kCudaMajor,
                       abi::kCudaMinor, abi::kCudaBuild);
}

void printToolkitVariables(const std::string &prefix, llvm::raw_ostream &out) {
  auto print = [&](StringRef name, const std::string &flag) {
    out << "#$ " << name;
    llvm::sys::printArg(out, flag, /*Quote=*/false);
    out << '\n';
  };
  out << "#$ _HERE_=" << prefix << "/bin\n#$ TOP=" << prefix << '\n';
  out << "#$ PATH=" << llvm::sys::Process::GetEnv("PATH").value_or("") << '\n';
  print("INCLUDES=", "-I" + prefix + "/include");
  print("SYSTEM_INCLUDES=-isystem ", prefix + "/include/cccl");
  print("LIBRARIES=", libraryFlag(prefix));
}

bool holdsOtherToolkitHeaders(StringRef directory) {
  directory = directory.rtrim('/');
  if (path::filename(directory) == "cccl")
    directory = path::parent_path(directory);
  return fs::exists(directory + "/crt/host_config.h") && !fs::exists(directory + "/cucc/prelude.h");
}

Strings hideOtherToolkitHeaders() {
  Strings hidden;
  for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    const char *value = std::getenv(variable);
    if (!value)
      continue;
    auto directories = llvm::to_vector(llvm::split(value, ':'));
    for (StringRef directory : llvm::make_filter_range(directories, holdsOtherToolkitHeaders))
      hidden.emplace_back(directory);
    llvm::erase_if(directories, holdsOtherToolkitHeaders);
    setenv(variable, llvm::join(directories, ":").c_str(), /*replace=*/1);
  }
  return hidden;
}

} // namespace cucc::driver
