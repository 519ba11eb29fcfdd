#pragma once

#include "codegen/simd/kernel/Scratch.h"

namespace cucc::codegen {

/// A structure for the values that the whole block keeps from one region to the next. Each region
/// is given two copies: one to read, as it was when the region began, and one to write. With a
/// single copy, the first gang would change what the later gangs read.
class BlockState {
public:
  /// Every field is aligned to this, as is the structure.
  static constexpr llvm::Align kAlignment = llvm::Align::Constant<8>();

  explicit BlockState(llvm::Module &module)
      : in(createScratch(module, llvm::Type::getInt8Ty(module.getContext()), "state_in")),
        out(createScratch(module, llvm::Type::getInt8Ty(module.getContext()), "state_out")),
        layout(module.getDataLayout()) {}

  /// The two copies. They are placeholders until the regions have parameters for them.
  llvm::Value *in, *out;

  /// Returns the new field's offset.
  unsigned addField(llvm::Type *type) {
    const unsigned offset = size;
    size += llvm::alignTo(layout.getTypeAllocSize(type), kAlignment);
    return offset;
  }
  unsigned bytes() const { return size; }

  /// Emits the address of `field` in `copy`. The address is an instruction, never a constant
  /// expression, so that the placeholder `copy` can later be replaced in it.
  static llvm::Value *address(llvm::IRBuilder<> &builder, llvm::Value *copy, unsigned field) {
    return builder.Insert(llvm::GetElementPtrInst::CreateInBounds(builder.getInt8Ty(), copy,
                                                                  builder.getInt64(field)));
  }

private:
  const llvm::DataLayout &layout;
  unsigned size = 0;
};

} // namespace cucc::codegen
