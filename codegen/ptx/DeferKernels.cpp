// Translating PTX is quick, and finds nearly all of its errors. Optimising it and making machine
// code is slow, so a module's loading does that only for its variables and for the kernels that
// cannot wait. A deferred kernel is later translated again, with copies of the functions that it
// calls, and imports the variables by name.
//
// A kernel cannot wait if it has to do with function pointers, since a function has one address and
// one layout of shared memory. Nor can it if a later pass might refuse it, since a GPU's driver
// gives those errors when it loads the module.

#include "codegen/ptx/DeferKernels.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/ptx/Variables.h"
#include "codegen/ptx/WholeModule.h"
#include "cucc/abi/device.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include <map>

using namespace llvm;

namespace cucc::ptx {
namespace {

/// Less PTX than this compiles in about the time that a second job for the JIT would take.
constexpr uint64_t kLeastDeferredBytes = 16 << 10;

using Globals = SetVector<GlobalValue *>;

bool isKernel(const GlobalValue &value) {
  const auto *function = dyn_cast<Function>(&value);
  return function && !function->isDeclaration() &&
         function->getCallingConv() == CallingConv::PTX_Kernel;
}

/// What a function's body or a variable's initialiser refers to directly.
struct References {
  Globals globals;
  bool hasFunctionPointer = false;

  void add(const Use &use) {
    auto *constant = dyn_cast<Constant>(use);
    hasFunctionPointer |= codegen::isCallee(use) != isa<Function>(use);
    if (auto *global = dyn_cast_or_null<GlobalValue>(constant))
      globals.insert(global);
    else if (constant)
      for (const Use &operand : constant->operands())
        add(operand);
  }
};

class ReferenceGraph {
public:
  explicit ReferenceGraph(Module &module) {
    for (Function &function : module) {
      References &references = all[&function];
      for (llvm::Instruction &instruction : instructions(function))
        for (const Use &operand : instruction.operands())
          references.add(operand);
    }
  }

  /// Returns `roots` and all that their code refers to, however indirectly.
  Globals reachedFrom(Globals roots) const {
    for (size_t next = 0; next < roots.size(); ++next)
      if (const auto found = all.find(roots[next]); found != all.end())
        roots.insert_range(found->second.globals);
    return roots;
  }
  Globals reachedFrom(Function &kernel) const {
    Globals roots;
    roots.insert(&kernel);
    return reachedFrom(std::move(roots));
  }

  bool hasFunctionPointer(const Function &function) const {
    return all.at(&function).hasFunctionPointer;
  }

private:
  std::map<const GlobalValue *, References> all;
};

bool surelyFitsParameters(const Function &kernel) {
  const DataLayout &layout = kernel.getDataLayout();
  uint64_t bytes = 0;
  for (const Argument &parameter : kernel.args()) {
    Type *type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    bytes += layout.getTypeAllocSize(type) +
             parameter.getParamAlign().value_or(layout.getABITypeAlign(type)).value();
  }
  return bytes <= abi::kMaxParameterBytes;
}

bool surelyFitsSharedMemory(const Globals &reached) {
  SmallVector<uint64_t> sizes;
  Align widest;
  for (const GlobalValue *global : reached)
    if (const auto *variable = dyn_cast<GlobalVariable>(global);
        variable && isInSharedMemory(*variable) && codegen::sizeOf(*variable)) {
      sizes.push_back(codegen::sizeOf(*variable));
      widest = std::max(widest, variable->getAlign().valueOrOne());
    }
  return sum_of(map_range(sizes, [&](uint64_t bytes) { return alignTo(bytes, widest); })) <=
         abi::kDefaultSharedBytesPerBlock;
}

bool canWait(Function &kernel, const Globals &reached, const ReferenceGraph &graph) {
  const auto allowsWaiting = [&](const GlobalValue *global) {
    if (const auto *variable = dyn_cast<GlobalVariable>(global))
      return isInSharedMemory(*variable) || codegen::isBuiltinVariable(*variable) ||
             (!variable->isDeclaration() && hasDeclaredName(*variable));
    const auto &function = cast<Function>(*global);
    return function.isDeclaration()
               ? function.isIntrinsic() || function.getName().starts_with(codegen::kRuntimePrefix)
               : !graph.hasFunctionPointer(function);
  };
  return kernel.use_empty() && all_of(reached, allowsWaiting) && surelyFitsParameters(kernel) &&
         surelyFitsSharedMemory(reached);
}

void eraseFunctionsExcept(Module &module, const Globals &kept) {
  for (Function &function : module)
    if (!kept.contains(&function))
      function.dropAllReferences();
  for (Function &function : make_early_inc_range(module))
    if (!kept.contains(&function))
      function.eraseFromParent();
}

} // namespace

Deferral deferKernels(Module &module) {
  const ReferenceGraph graph(module);
  Deferral deferral;
  References needed;
  for (GlobalVariable &variable : module.globals())
    for (const Use &initialiser : variable.operands())
      needed.add(initialiser);
  uint64_t deferredBytes = 0, largest = 0;
  for (Function &function : module) {
    if (const std::optional<jit::TextRange> body = bodyOf(function))
      deferral.bodies.push_back(*body);
    if (!isKernel(function))
      continue;
    const Globals reached = graph.reachedFrom(function);
    if (!canWait(function, reached, graph)) {
      needed.globals.insert(&function);
      continue;
    }
    Deferral::Kernel &kernel = deferral.kernels.emplace_back(function.getName().str());
    uint64_t bytes = 0;
    for (const GlobalValue *global : make_filter_range(reached, IsaPred<Function>))
      if (const std::optional<jit::TextRange> body = bodyOf(cast<Function>(*global))) {
        kernel.bodies.push_back(body->begin);
        bytes += body->end - body->begin;
      }
    sort(kernel.bodies);
    deferredBytes += bytes;
    largest = std::max(largest, bytes);
  }
  // The program will use at least one kernel.
  if (deferredBytes - largest < kLeastDeferredBytes)
    return {};
  sort(deferral.bodies, [](jit::TextRange a, jit::TextRange b) { return a.begin < b.begin; });
  eraseFunctionsExcept(module, graph.reachedFrom(needed.globals));
  return deferral;
}

void keepOnly(Function &kernel) {
  Module &module = *kernel.getParent();
  const Globals reached = ReferenceGraph(module).reachedFrom(kernel);
  for (GlobalVariable &variable : module.globals())
    if (variable.hasInitializer() && !isInSharedMemory(variable))
      variable.setInitializer(Constant::getNullValue(variable.getValueType()));
  eraseFunctionsExcept(module, reached);
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    if (!reached.contains(&variable))
      variable.eraseFromParent();
}

} // namespace cucc::ptx
