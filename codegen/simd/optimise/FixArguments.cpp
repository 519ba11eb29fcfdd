// The runtime may guarantee that some integer arguments always have the same values, and that some
// pointers lead into different allocations. The integers become constants, and the accesses through
// each pointer get an alias scope. FindCandidates.cpp explains the benefit.

#include "codegen/simd/optimise/FixArguments.h"

#include "codegen/simd/analysis/Arguments.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

#include <cstring>

using namespace llvm;

namespace cucc::codegen {

static void separateBuffers(const Region &thread, uint64_t disjoint) {
  LLVMContext &context = thread.function().getContext();
  MDBuilder builder(context);
  MDNode *domain = builder.createAnonymousAliasScopeDomain("buffers");
  SmallMapVector<uint64_t, Metadata *, 4> scopes;
  for (const unsigned word : seq<unsigned>(bit_width(disjoint)))
    if (const uint64_t buffer = uint64_t{1} << word; disjoint & buffer)
      scopes[buffer] = builder.createAnonymousAliasScope(domain);
  for (Instruction &access : instructions(thread.function())) {
    Metadata *own = scopes.lookup(bufferOf(thread, access));
    if (!own)
      continue;
    SmallVector<Metadata *> others(make_second_range(scopes));
    erase(others, own);
    access.setMetadata(LLVMContext::MD_alias_scope, MDNode::get(context, own));
    access.setMetadata(LLVMContext::MD_noalias, MDNode::get(context, others));
  }
}

void fixArguments(SimdKernel &kernel) {
  const Region &thread = kernel.onlyRegion();
  const jit::ArgumentGuarantees &guarantees = kernel.options.guarantees;
  for (const auto &[value, offset, words] : findIntegerArguments(thread))
    if ((guarantees.fixedWords & words) == words) {
      uint64_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char *>(guarantees.words) + offset,
                  popcount(words) * sizeof(uint32_t));
      value->replaceAllUsesWith(ConstantInt::get(value->getType(), bits));
    }
  separateBuffers(thread, guarantees.disjointPointers);
}

} // namespace cucc::codegen
