// Inserts a first statement into each kernel. It gives cucc/source/registration.h the facts about
// the kernel that C++ code cannot discover by itself:
//
//   template <int N> __global__ void scale(float *x) {
//     CUCC_KERNEL((x), (scale<N>), cucc::kSuspends, /*shared bytes*/ N == 8 ? 32 : 64);
#include "cudafe/source/Rewrites.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

using Instances = std::vector<const FunctionDecl *>;

/// Returns the name of a parameter or template parameter, and gives it one if it has none.
std::string nameOf(Editor &editor, const NamedDecl &parameter, const Twine &fallback) {
  if (parameter.getIdentifier())
    return parameter.getName().str();
  // Clang locates an unnamed parameter at the token after the place where its name would be.
  if (std::optional<unsigned> piece = editor.pieceAt(parameter.getLocation())) {
    if (llvm::is_contained({tok::kw_class, tok::kw_typename}, editor.kindOf(*piece)))
      piece = editor.next(*piece);
    if (editor.kindOf(*piece) == tok::ellipsis)
      piece = editor.next(*piece);
    unsigned before = editor.previous(*piece);
    editor.wrap(before, Nesting::Storage, "", " " + fallback);
  }
  return fallback.str();
}

class Prologue {
public:
  Prologue(Editor &editor, const DeviceProgram &program, const Instances &instances)
      : editor(editor), program(program), instances(instances) {
    const FunctionDecl *pattern = instances[0]->getTemplateInstantiationPattern();
    kernel = pattern ? pattern : instances[0];
    for (auto [index, parameter] : llvm::enumerate(kernel->parameters()))
      parameters.push_back(nameOf(editor, *parameter, "parameter" + Twine(index)));
    if (const FunctionTemplateDecl *generic = kernel->getDescribedFunctionTemplate())
      for (auto [index, parameter] : llvm::enumerate(*generic->getTemplateParameters()))
        if (!parameter->isImplicit())
          templateParameters.emplace_back(parameter,
                                          nameOf(editor, *parameter, "Parameter" + Twine(index)));
  }

  std::string text() const {
    std::vector<std::string> arguments = {
        flags(), "/*shared bytes*/ " + byInstance([&](auto *each) { return sharedBytes(each); }),
        "/*most threads*/ " + byInstance([&](auto *each) { return launchBound(each); })};
    // Trailing zeros are the macro's defaults.
    while (!arguments.empty() &&
           (arguments.back() == "0" || StringRef(arguments.back()).ends_with("*/ 0")))
      arguments.pop_back();
    arguments.insert(arguments.begin(), "(" + self() + ")");
    return " CUCC_KERNEL((" + listParameters("", "") + "), " + llvm::join(arguments, ", ") + ");";
  }

private:
  std::string listParameters(StringRef opening, StringRef closing) const {
    std::vector<std::string> list;
    for (auto [name, parameter] : llvm::zip(parameters, kernel->parameters()))
      list.push_back(
          (opening + name + closing + (parameter->isParameterPack() ? "..." : "")).str());
    return llvm::join(list, ", ");
  }

  /// Returns an expression that names the kernel from inside its own body.
  std::string self() const {
    const bool isShadowed = llvm::is_contained(parameters, kernel->getName());
    std::string name = editor.spell(*kernel, /*qualified=*/isShadowed);
    std::vector<std::string> arguments;
    arguments.reserve(templateParameters.size());
    for (const auto &[parameter, spelling] : templateParameters)
      arguments.push_back(spelling + (parameter->isParameterPack() ? "..." : ""));
    if (!arguments.empty())
      name += "<" + llvm::join(arguments, ", ") + ">";

    const FunctionTemplateDecl *generic = kernel->getDescribedFunctionTemplate();
    const DeclContext *scope = kernel->getDeclContext()->getRedeclContext();
    if (scope->lookup(kernel->getDeclName()).isSingleResult() &&
        !(generic && generic->isAbbreviated()))
      return name;
    // The name alone is ambiguous, so a cast selects the overload. __restrict__ is removed, because
    // g++ would keep it in the cast's type and then find no matching function.
    dropRestrict(editor, *kernel);
    return "static_cast<void (*)(" + listParameters("decltype(", ")") + ")>(" + name + ")";
  }

  std::string flags() const {
    Effects effects = 0;
    for (const FunctionDecl *instance : instances)
      effects |= program.functions.find(instance)->second.effects;
    if (effects & kWaits)
      return "cucc::kSuspends | cucc::kWaits";
    return effects & kSuspends ? "cucc::kSuspends" : "0";
  }

  uint64_t sharedBytes(const FunctionDecl *instance) const {
    llvm::SetVector<const VarDecl *> variables;
    for (const FunctionDecl *function : program.reachedFrom(instance))
      for (const Stmt *statement : program.functions.find(function)->second.statements)
        if (const VarDecl *variable = namedVariable(*statement);
            variable && variable->hasAttr<CUDASharedAttr>() && !variable->hasExternalStorage())
          variables.insert(variable);
    CharUnits bytes;
    for (const VarDecl *variable : variables)
      bytes = bytes.alignTo(editor.ast.getDeclAlign(variable, /*ForAlignof=*/true)) +
              editor.ast.getTypeSizeInChars(variable->getType());
    return bytes.getQuantity();
  }

  uint64_t launchBound(const FunctionDecl *instance) const {
    const auto *bounds = instance->getAttr<CUDALaunchBoundsAttr>();
    return bounds ? bounds->getMaxThreads()->EvaluateKnownConstInt(editor.ast).getZExtValue() : 0;
  }

  /// Returns a C++ condition that holds for the template argument `index` of `instance`. Only
  /// integer values and the sizes of types can be tested, so it returns nothing for other
  /// arguments.
  std::optional<std::string> testFor(const FunctionDecl *instance, unsigned index) const {
    const TemplateArgument &argument = instance->getTemplateSpecializationArgs()->get(index);
    const std::string &name = templateParameters[index].second;
    if (argument.getKind() == TemplateArgument::Integral)
      return llvm::formatv("long({}) == {}", name, argument.getAsIntegral().getExtValue()).str();
    if (argument.getKind() != TemplateArgument::Type || !argument.getAsType()->isObjectType() ||
        argument.getAsType()->isIncompleteType())
      return std::nullopt;
    return llvm::formatv("sizeof({}) == {}", name,
                         editor.ast.getTypeSizeInChars(argument.getAsType()).getQuantity())
        .str();
  }

  /// Returns a C++ expression that evaluates to `value(instance)` in each instance. Instances that
  /// the expression cannot distinguish all get the greatest of their values.
  std::string byInstance(llvm::function_ref<uint64_t(const FunctionDecl *)> value) const {
    std::vector<std::vector<std::string>> tests(instances.size());
    for (unsigned index = 0; index < templateParameters.size(); ++index) {
      auto column =
          llvm::map_to_vector(instances, [&](auto *each) { return testFor(each, index); });
      if (!llvm::is_contained(column, std::nullopt) && !llvm::all_equal(column))
        for (auto [conjunction, test] : llvm::zip(tests, column))
          conjunction.push_back(*test);
    }
    std::map<std::string, uint64_t> values;
    for (auto [conjunction, instance] : llvm::zip(tests, instances)) {
      uint64_t &known = values[llvm::join(conjunction, " && ")];
      known = std::max(known, value(instance));
    }
    uint64_t otherwise = values.rbegin()->second;
    std::string expression;
    for (const auto &[condition, each] : values)
      if (each != otherwise)
        expression += condition + " ? " + std::to_string(each) + " : ";
    return expression + std::to_string(otherwise);
  }

  Editor &editor;
  const DeviceProgram &program;
  const Instances &instances;
  const FunctionDecl *kernel; ///< The function or template as it is written.
  std::vector<std::string> parameters;
  std::vector<std::pair<const NamedDecl *, std::string>> templateParameters;
};

} // namespace

void insertKernelPrologues(Editor &editor, const DeviceProgram &program) {
  std::map<unsigned, Instances> kernels; // By the piece of the opening brace.
  for (const auto &[function, info] : program.userFunctions())
    if (function->hasAttr<CUDAGlobalAttr>())
      kernels[*editor.pieceAt(function->getBody()->getBeginLoc())].push_back(function);
  for (const auto &[brace, instances] : kernels)
    editor.wrap(brace, Nesting::Statement, "", Prologue(editor, program, instances).text());
}

} // namespace cucc::cudafe::source
