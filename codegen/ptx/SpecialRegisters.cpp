#include "codegen/ptx/SpecialRegisters.h"

#include "cucc/abi/objects.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

using namespace llvm;

namespace cucc::ptx {

static StringMap<SpecialRegister> listRegisters() {
  StringMap<SpecialRegister> all;
  auto add = [&](StringRef names, SpecialRegister kind) {
    for (StringRef name : split(names, ' '))
      all.insert_or_assign(("%" + name).str(), kind);
  };
  const SpecialRegister zero{.type = kB32, .constant = 0}, wideZero{.type = kB64, .constant = 0};
  // The performance counters count only while a profiler has set them up.
  for (unsigned i = 0; i < 8; ++i) {
    add("pm" + utostr(i), zero);
    add("pm" + utostr(i) + "_64", wideZero);
  }
  // The meanings of these are private to NVIDIA's driver, apart from the two that are added below.
  for (unsigned i = 0; i < 32; ++i)
    add("envreg" + utostr(i), zero);
  add("reserved_smem_offset_begin reserved_smem_offset_0 reserved_smem_offset_1", zero);
  add("reserved_smem_offset_end reserved_smem_offset_cap",
      {.type = kB32, .constant = abi::kFirstSharedOffset});
  // This is zero except in a graph that device code may launch.
  add("current_graph_exec", wideZero);
  add("tid ntid ctaid nctaid", {.type = kB32, .isVector = true});
  add("laneid warpid nwarpid smid nsmid lanemask_eq lanemask_le lanemask_lt lanemask_ge "
      "lanemask_gt clock clock_hi globaltimer_lo globaltimer_hi dynamic_smem_size total_smem_size "
      "envreg1 envreg2",
      {kB32});
  add("clock64 globaltimer gridid", {kB64});
  return all;
}

const SpecialRegister *findSpecialRegister(StringRef name) {
  static const StringMap<SpecialRegister> kRegisters = listRegisters();
  const auto found = kRegisters.find(name);
  return found == kRegisters.end() ? nullptr : &found->second;
}

} // namespace cucc::ptx
