#include "compiler/CudaStep.h"

#include "compiler/Messages.h"
#include "cudafe/support/WriteFile.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

using llvm::StringRef;

namespace cucc::driver {
namespace {

std::string formatRule(const MakeRule &rule, llvm::ArrayRef<cudafe::Dependency> dependencies) {
  // CMake's FindCUDA needs the space before the colon.
  std::string text = rule.target + " : " + escapeForMake(dependencies.front().path), phony;
  for (const cudafe::Dependency &header : dependencies.drop_front()) {
    if (header.system && !rule.systemHeaders)
      continue;
    text += " \\\n    " + escapeForMake(header.path);
    if (rule.phonyTargets)
      phony += "\n" + escapeForMake(header.path) + ":\n";
  }
  return text + "\n" + phony;
}

void reportKernel(const codegen::KernelReport &kernel, abi::Dim3 block) {
  printMessage(
      "info",
      llvm::formatv("kernel {}: {} bytes shared, {} bytes local; with {}x{}x{} threads it {}{}{}",
                    llvm::demangle(kernel.name), kernel.staticSharedBytes, kernel.localBytes,
                    block.x, block.y, block.z, kernel.vectorised ? "vectorises" : "runs on fibers",
                    kernel.remark.empty() ? "" : ": ", kernel.remark));
  for (const std::string &repair : kernel.repairs)
    printMessage("info", "kernel " + llvm::demangle(kernel.name) + ": race repair: " + repair);
}

} // namespace

std::string escapeForMake(StringRef path) {
  std::string escaped;
  for (char c : path) {
    if (c == ' ' || c == '\t' || c == '#')
      escaped += '\\';
    else if (c == '$')
      escaped += '$';
    escaped += c;
  }
  return escaped;
}

Step makeCudaStep(const cudafe::Job &job, const std::optional<MakeRule> &rule, bool report) {
  Step step;
  step.outputs = {job.output};
  if (rule && job.product != cudafe::Product::Nothing)
    step.outputs.push_back(rule->file);
  step.work = [=] {
    std::optional<cudafe::Result> result = cudafe::compile(job);
    if (!result)
      return false;
    if (report)
      for (const codegen::KernelReport &kernel : result->kernels)
        reportKernel(kernel, *job.device.reportBlockSize);
    return !rule ||
           succeeded(cudafe::writeFile(rule->file, formatRule(*rule, result->dependencies)));
  };
  return step;
}

Strings findKeptFiles(const std::string &stem) {
  Strings files{stem + ".ptx", stem + ".portable.ll"};
  StringRef directory = llvm::sys::path::parent_path(stem);
  llvm::Regex simdCode("^" + llvm::Regex::escape(llvm::sys::path::filename(stem)) +
                       R"(\.[^.]+\.simd\.(ll|s)$)");
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(directory.empty() ? "." : directory, error), end;
       !error && entry != end; entry.increment(error))
    if (simdCode.match(llvm::sys::path::filename(entry->path())))
      files.push_back(entry->path());
  return files;
}

Step makeCopyStep(const std::string &input, const std::string &output, CopyAs as) {
  const bool isImage = as == CopyAs::Image;
  const auto copy = [=] {
    auto file = llvm::MemoryBuffer::getFileOrSTDIN(input);
    if (!file)
      return succeeded(llvm::createFileError(input, file.getError()));
    // A MemoryBuffer is always followed by a NUL.
    StringRef text = (*file)->getBuffer();
    if (isImage)
      text = text.rtrim('\0');
    return succeeded(cudafe::writeFile(output, {text.data(), text.size() + isImage}));
  };
  return {{isImage ? "image" : "copy", input, "-o", output}, copy, {output}};
}

} // namespace cucc::driver
