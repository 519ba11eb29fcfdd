#include "codegen/simd/kernel/SimdKernel.h"

#include "codegen/ir/Assert.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace cucc::codegen {

Argument *Region::parameter(Role role) const {
  for (Argument &each : reverse(function().args()))
    if (parameters[each.getArgNo()].role == role)
      return &each;
  return nullptr;
}

std::optional<Role> Region::roleOf(const Value *value) const {
  const auto *parameter = dyn_cast<Argument>(value);
  if (!parameter)
    return std::nullopt;
  CUCC_ASSERT(parameter->getParent() == code, "a value is asked about in its own region");
  return parameters[parameter->getArgNo()].role;
}

std::optional<unsigned> Region::offsetOf(const Value *value) const {
  if (roleOf(value) != Role::Argument)
    return std::nullopt;
  return parameters[cast<Argument>(value)->getArgNo()].offset;
}

bool Region::pointsInto(const Value *pointer, Role role) const {
  return roleOf(getUnderlyingObject(pointer)) == role;
}

SimdKernel::Regions SimdKernel::regions() {
  return to_vector_of<Regions::value_type>(
      make_filter_range(allRegions, [](const Region &region) { return region.code != nullptr; }));
}

Region &SimdKernel::onlyRegion() {
  const Regions all = regions();
  CUCC_ASSERT(all.size() == 1, "the kernel is still one region");
  return all.front();
}

Region &SimdKernel::addLike(const Region &model, Function &function) {
  Region &region = add(model);
  region.code = &function;
  return region;
}

} // namespace cucc::codegen
