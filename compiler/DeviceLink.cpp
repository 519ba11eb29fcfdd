#include "compiler/DeviceLink.h"

#include "codegen/link/LinkObjects.h"
#include "compiler/Messages.h"
#include "cudafe/Compile.h"
#include "cudafe/support/WriteFile.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

using llvm::Expected;
using llvm::StringRef;

namespace cucc::driver {
namespace {

/// Passes the contents of `file` through `convert`. An error names the file.
Expected<std::string> read(const std::string &file, Expected<std::string> (*convert)(StringRef)) {
  auto buffer = llvm::MemoryBuffer::getFile(file);
  if (!buffer)
    return llvm::createFileError(file, buffer.getError());
  Expected<std::string> result = convert((*buffer)->getBuffer());
  return result ? std::move(result) : llvm::createFileError(file, result.takeError());
}

/// Returns a step that gives `finish` the device code of all `inputs`, as text.
Step makeLinkStep(const Strings &inputs, const std::string &output,
                  const std::function<bool(StringRef)> &finish) {
  Step step{{"device-link"}, nullptr, {output}};
  llvm::append_range(step.command, inputs);
  llvm::append_range(step.command, Strings{"-o", output});
  step.work = [=] {
    // An empty unit makes the text PTX, whatever follows.
    std::string text = ".version 7.0\n", part;
    for (const std::string &input : inputs) {
      if (!succeeded(read(input, codegen::deviceCodeAsText).moveInto(part)))
        return false;
      text += part + "\n";
    }
    return finish(text);
  };
  return step;
}

bool write(const std::string &output, Expected<std::string> contents) {
  return succeeded(contents ? cudafe::writeFile(output, *contents) : contents.takeError());
}

} // namespace

Strings findDeviceInputs(const CommandLine &commandLine, const Strings &objects) {
  Strings inputs;
  for (const std::string &object : objects)
    if (llvm::is_contained({".o", ".obj", ".a"}, llvm::sys::path::extension(object)))
      inputs.push_back(object);
  Strings directories = commandLine.values(Option::LibraryPath);
  if (const char *searched = std::getenv("LIBRARY_PATH"))
    for (StringRef directory : llvm::split(searched, ':'))
      directories.emplace_back(directory.empty() ? "." : directory);
  for (const std::string &library : commandLine.values(Option::Library))
    for (const std::string &directory : directories) {
      const std::string archive = (llvm::Twine(directory) + "/lib" + library + ".a").str();
      if (llvm::sys::fs::exists(archive)) {
        inputs.push_back(archive);
        break;
      }
    }
  return inputs;
}

Step makeStorePtxStep(const std::string &input, const std::string &output) {
  const auto store = [=] { return write(output, read(input, codegen::storePtxInObject)); };
  return {{"store-ptx", input, "-o", output}, store, {output}};
}

bool fileContains(const std::string &file, StringRef text) {
  auto buffer = llvm::MemoryBuffer::getFile(file, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return buffer && (*buffer)->getBuffer().contains(text);
}

bool mayHoldPtx(const std::string &file) { return fileContains(file, codegen::kPtxSection); }

Step makeLinkPtxStep(cudafe::Job job, const Strings &inputs, const std::string &output) {
  job.output = output;
  return makeLinkStep(inputs, output, [job](StringRef text) { return compilePtx(job, text); });
}

Step makeLinkImageStep(const Strings &inputs, const std::string &output) {
  return makeLinkStep(inputs, output, [output](StringRef text) {
    return write(output, codegen::linkAsImage(text));
  });
}

} // namespace cucc::driver
