// A kernel reads a by-value structure in place, from the launch's parameter buffer. A thread may
// modify the parameter, so each thread gets a copy, which the optimiser removes if it is never
// written:
//
//   ptx_kernel void k(ptr byval(%S) %s)    =>    void k(ptr "cucc.in-place" %s) {
//                                                  %copy = alloca %S
//                                                  memcpy(%copy, %s)

#include "codegen/portable/LowerKernels.h"

#include "codegen/ir/PortableIr.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace cucc::codegen {

static void readInPlace(Argument &parameter) {
  Function &kernel = *parameter.getParent();
  const DataLayout &layout = kernel.getDataLayout();
  Type *type = parameter.getParamByValType();
  const Align alignment = parameter.getParamAlign().value_or(layout.getABITypeAlign(type));
  const uint64_t bytes = layout.getTypeAllocSize(type);
  if (!parameter.hasAttribute(kGridConstantAttribute)) {
    IRBuilder<> builder(&kernel.getEntryBlock().front());
    AllocaInst *copy = builder.CreateAlloca(type);
    // The optimiser can remove the copy only if it is aligned as the parameter is.
    copy->setAlignment(kernel.hasOptNone() ? std::max(alignment, alignmentForCasts(bytes))
                                           : alignment);
    parameter.replaceAllUsesWith(copy);
    builder.SetInsertPointPastAllocas(&kernel);
    builder.CreateMemCpy(copy, alignment, &parameter, alignment, bytes);
  }
  parameter.removeAttr(Attribute::ByVal);
  AttrBuilder attributes(kernel.getContext());
  attributes.addAttribute(kInPlaceAttribute).addAttribute(Attribute::NoAlias);
  attributes.addAttribute(Attribute::ReadOnly).addAlignmentAttr(alignment);
  parameter.addAttrs(attributes.addDereferenceableAttr(bytes));
}

static void markKernel(Function &kernel) {
  kernel.addFnAttr(kKernelAttribute);
  if (const Attribute bound = kernel.getFnAttribute("nvvm.maxntid"); bound.isValid())
    kernel.addFnAttr(kMaxThreadsAttribute, bound.getValueAsString());
  for (Argument &parameter : kernel.args())
    if (parameter.hasByValAttr())
      readInPlace(parameter);
}

void lowerKernels(Module &module) {
  for (Function &function : module) {
    if (function.getCallingConv() == CallingConv::PTX_Kernel && !function.isDeclaration())
      markKernel(function);
    function.setCallingConv(CallingConv::C);
  }
}

} // namespace cucc::codegen
