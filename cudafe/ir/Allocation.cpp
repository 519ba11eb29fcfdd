#include "cudafe/ir/Allocation.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "cudafe/ir/Linkage.h"
#include "cudafe/support/CudaDecls.h"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/IRBuilder.h>

using namespace clang;

namespace cucc::cudafe {

void defineAllocationFunctions(CodeGenerator &generator, bool relocatable) {
  using codegen::Primitive;
  for (llvm::Function &function : *generator.GetModule()) {
    const auto *source =
        function.isDeclaration() ? declarationOf<FunctionDecl>(generator, function) : nullptr;
    UnsignedOrNone alignment = std::nullopt;
    if (!source || !source->isReplaceableGlobalAllocationFunction(&alignment))
      continue;
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function.getContext(), "", &function));
    SmallVector<llvm::Value *, 2> arguments = {function.getArg(0)};
    llvm::Type *result = function.getReturnType();
    if (result->isVoidTy()) {
      codegen::callByName(builder, symbolOf(Primitive::Free), result, arguments);
      builder.CreateRetVoid();
    } else {
      if (alignment)
        arguments.push_back(function.getArg(1));
      builder.CreateRet(codegen::callByName(
          builder, symbolOf(alignment ? Primitive::AlignedMalloc : Primitive::Malloc), result,
          arguments));
    }
    // C++ promises memory, but the device's `new` returns null when the heap is full.
    llvm::AttributeMask promises;
    promises.addAttribute(llvm::Attribute::NonNull).addAttribute(llvm::Attribute::Dereferenceable);
    function.removeRetAttrs(promises);
    for (llvm::User *user : function.users())
      if (auto *call = dyn_cast<llvm::CallBase>(user))
        call->removeRetAttrs(promises);
    // In relocatable code, another file may have the replacement.
    function.setLinkage(relocatable ? llvm::GlobalValue::WeakAnyLinkage
                                    : llvm::GlobalValue::InternalLinkage);
    function.setSubprogram(nullptr);
  }
}

} // namespace cucc::cudafe
