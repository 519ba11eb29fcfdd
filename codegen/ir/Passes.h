// Runs tables of named passes. These environment variables control the runner:
//
//   CUCC_DISABLE_PASSES=a,b   skips these optional passes
//   CUCC_VERIFY_IR=1          verifies the IR after each pass
//   CUCC_DUMP_IR=folder       verifies it, and writes it there
#pragma once

#include "codegen/ir/PortableIr.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/Printable.h>

#include <concepts>

namespace cucc::codegen {

/// The input of a pipeline. A unit's name is the prefix of its dump files.
template <class Unit>
concept PassUnit = requires(Unit &unit) {
  { unit.module() } -> std::convertible_to<llvm::Module &>;
  { unit.name() } -> std::convertible_to<llvm::StringRef>;
};

/// Prints the unit as textual IR. A unit that has state beyond its module provides its own `print`
/// method.
template <PassUnit Unit> llvm::Printable textOf(Unit &unit) {
  return llvm::Printable([&unit](llvm::raw_ostream &stream) {
    if constexpr (requires { unit.print(stream); })
      unit.print(stream);
    else
      stream << unit.module();
  });
}

enum class Need : uint8_t {
  Required,
  Optional, ///< An optimisation or a race repair: correct programs stay correct without it.
};

template <class Unit> struct Pass {
  llvm::StringLiteral name; ///< Unique among all pipelines.
  llvm::Error (*run)(Unit &);
  Need need = Need::Required;
  bool (*appliesTo)(const Unit &) = nullptr; ///< If null, the pass applies to every unit.
};

template <class Unit> using Pipeline = llvm::ArrayRef<Pass<Unit>>;

/// Adapts `Run` to the signature of Pass::run. `Run` takes the unit, its Module, or each defined
/// Function in turn. Only the first two forms may return an Error.
template <auto Run, PassUnit Unit> llvm::Error asPass(Unit &unit) {
  if constexpr (std::is_invocable_r_v<llvm::Error, decltype(Run), Unit &>)
    return Run(unit);
  else if constexpr (std::is_invocable_r_v<llvm::Error, decltype(Run), llvm::Module &>)
    return Run(unit.module());
  else if constexpr (std::invocable<decltype(Run), Unit &>)
    Run(unit);
  else if constexpr (std::invocable<decltype(Run), llvm::Module &>)
    Run(unit.module());
  else
    llvm::for_each(definedFunctions(unit.module()), Run);
  return llvm::Error::success();
}

/// Whether CUCC_DISABLE_PASSES names `pass`.
bool isDisabled(llvm::StringRef pass);
/// Dumps `text` and verifies `module`, if CUCC_DUMP_IR or CUCC_VERIFY_IR asks for it.
void inspectAfter(llvm::StringRef pass, const llvm::Module &module, const llvm::Printable &text,
                  llvm::StringRef unitName);

/// Runs the pipelines in order, and stops at the first error.
template <PassUnit Unit, class... Pipelines>
llvm::Error runPasses(Unit &unit, const Pipelines &...pipelines) {
  for (const Pipeline<Unit> pipeline : {Pipeline<Unit>(pipelines)...})
    for (const Pass<Unit> &pass : pipeline) {
      if ((pass.need == Need::Optional && isDisabled(pass.name)) ||
          (pass.appliesTo && !pass.appliesTo(unit)))
        continue;
      if (llvm::Error error = pass.run(unit))
        return error;
      inspectAfter(pass.name, unit.module(), textOf(unit), unit.name());
    }
  return llvm::Error::success();
}

/// A description of a pass that is independent of the unit type, for listing the passes of several
/// pipelines together.
struct PassInfo {
  llvm::StringRef name;
  Need need;
};

template <class... Pipelines>
llvm::SmallVector<PassInfo, 0> listPasses(const Pipelines &...pipelines) {
  llvm::SmallVector<PassInfo, 0> all;
  const auto add = [&](const auto &pass) { all.push_back({pass.name, pass.need}); };
  (llvm::for_each(pipelines, add), ...);
  return all;
}

/// Fails unless CUCC_DISABLE_PASSES names only optional passes among `all`.
llvm::Error checkDisabledPasses(llvm::ArrayRef<PassInfo> all);

llvm::Error writeIr(const llvm::Printable &text, const llvm::Twine &path);

} // namespace cucc::codegen
