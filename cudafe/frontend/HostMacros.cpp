#include "cudafe/frontend/HostMacros.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Each macro's value, by its name and parameters.
using Macros = std::map<std::string, std::string, std::less<>>;

Macros predefinedMacros(const CompilerInvocation &invocation) {
  IgnoringDiagConsumer ignored;
  CompilerInstance compiler(std::make_shared<CompilerInvocation>(invocation));
  compiler.getPreprocessorOpts() = {};
  compiler.getHeaderSearchOpts().UserEntries.clear();
  compiler.getDependencyOutputOpts() = {};
  compiler.getDiagnosticOpts() = {};
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&ignored, /*ShouldOwnClient=*/false);
  Macros macros;
  // The compilation itself will report a target that Clang does not know.
  if (!compiler.createTarget())
    return macros;
  compiler.createFileManager();
  compiler.createSourceManager();
  compiler.createPreprocessor(TU_Complete);
  for (StringRef line : llvm::split(compiler.getPreprocessor().getPredefines(), '\n'))
    if (line.consume_front("#define ")) {
      auto [head, value] = line.split(' ');
      macros[head.str()] = value;
    }
  return macros;
}

} // namespace

void predefineHostMacros(CompilerInvocation &device, const CompilerInvocation &host) {
  const Macros wanted = predefinedMacros(host), given = predefinedMacros(device);
  const auto isIn = [](const Macros &macros, const Macros::value_type &macro) {
    const auto found = macros.find(macro.first);
    return found != macros.end() && found->second == macro.second;
  };
  PreprocessorOptions &preprocessor = device.getPreprocessorOpts();
  auto later = std::exchange(preprocessor.Macros, {});
  for (const auto &macro : given)
    if (!isIn(wanted, macro))
      preprocessor.addMacroUndef(StringRef(macro.first).split('(').first);
  for (const auto &macro : wanted)
    if (!isIn(given, macro))
      preprocessor.addMacroDef(macro.first + "=" + macro.second);
  llvm::append_range(preprocessor.Macros, later);
}

} // namespace cucc::cudafe
