// llvm::writeToOutput would replace /dev/stdout, misread a % in a path and abort on a full disk.
#include "cudafe/support/WriteFile.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Signals.h>

namespace fs = llvm::sys::fs;

namespace cucc::cudafe {
namespace {

std::error_code writeInPlace(const std::string &path, llvm::StringRef contents) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (error)
    return error;
  out << contents;
  out.flush();
  error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeAtomically(const std::string &path, llvm::StringRef contents) {
  std::string partial = path + "." + std::to_string(llvm::sys::Process::getProcessId()) + ".tmp";
  llvm::sys::RemoveFileOnSignal(partial);
  std::error_code error = writeInPlace(partial, contents);
  if (!error)
    error = fs::rename(partial, path);
  if (error)
    std::ignore = fs::remove(partial);
  return error;
}

} // namespace

llvm::Error writeFile(const std::string &path, llvm::StringRef contents) {
  fs::file_status status;
  bool special =
      path == "-" || (!fs::status(path, status, /*follow=*/false) && !fs::is_regular_file(status));
  std::error_code error = special ? writeInPlace(path, contents) : writeAtomically(path, contents);
  return error ? llvm::createStringError("cannot write '" + path + "': " + error.message())
               : llvm::Error::success();
}

} // namespace cucc::cudafe
