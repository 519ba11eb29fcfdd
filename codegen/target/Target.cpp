// x86-64 with AVX2 or AVX-512.

#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/TargetParser/X86TargetParser.h>

#include <mutex>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr StringLiteral kTriple = "x86_64-pc-linux-gnu", kBaselineCpu = "x86-64-v3";

SmallVector<Value *> split(IRBuilder<> &builder, Value *vector, unsigned lanes) {
  const unsigned parts = cast<FixedVectorType>(vector->getType())->getNumElements() / lanes;
  return map_to_vector(seq(parts), [&](unsigned part) {
    return builder.CreateShuffleVector(vector, createSequentialMask(part * lanes, lanes, 0));
  });
}

class Avx2 : public Target {
public:
  explicit Avx2(std::unique_ptr<TargetMachine> machine) : Target(std::move(machine)) {}

  unsigned vectorBits() const override { return 256; }
  bool hasMaskedAccess(unsigned bits) const override { return bits == 32 || bits == 64; }
  bool hasGather(unsigned bits) const override { return bits == 32 || bits == 64; }
  StringRef sleefSuffix() const override { return "avx2"; }

  Value *permute(IRBuilder<> &builder, Value *values, Value *indices) const override {
    return permuteInParts(builder, values, indices, 1, [&](ArrayRef<Value *> from, Value *index) {
      return builder.CreateIntrinsic(Intrinsic::x86_avx2_permd, {}, {from[0], index});
    });
  }

protected:
  /// `pick` looks `index` up, modulo their size, in a table of `registers` vectors.
  Value *permuteInParts(IRBuilder<> &builder, Value *values, Value *indices, unsigned registers,
                        function_ref<Value *(ArrayRef<Value *>, Value *index)> pick) const {
    const unsigned lanes = vectorBits() / 32;
    const SmallVector<Value *> table = split(builder, values, lanes);
    const auto results = map_to_vector(split(builder, indices, lanes), [&](Value *index) {
      Value *result = pick(ArrayRef(table).take_front(registers), index);
      for (unsigned first = registers; first < table.size(); first += registers)
        result = builder.CreateSelect(
            builder.CreateICmpSGE(index, ConstantInt::get(index->getType(), first * lanes)),
            pick(ArrayRef(table).slice(first, registers), index), result);
      return result;
    });
    return concatenateVectors(builder, results);
  }
};

class Avx512 final : public Avx2 {
public:
  using Avx2::Avx2;

  unsigned vectorBits() const override { return 512; }
  unsigned vectorRegisters() const override { return 32; }
  bool hasMaskRegisters() const override { return true; }
  bool hasMaskedAccess(unsigned bits) const override { return bits >= 8 && bits <= 64; }
  bool hasScatter(unsigned bits) const override { return hasGather(bits); }
  StringRef sleefSuffix() const override { return "avx512f"; }

  Value *permute(IRBuilder<> &builder, Value *values, Value *indices) const override {
    return permuteInParts(builder, values, indices, 2, [&](ArrayRef<Value *> from, Value *index) {
      return builder.CreateIntrinsic(Intrinsic::x86_avx512_vpermi2var_d_512, {},
                                     {from[0], index, from[1]});
    });
  }

  // vrange orders zeros and skips a quiet NaN, as is wanted, but passes a signalling one on
  // quieted.
  Value *extreme(IRBuilder<> &builder, bool greater, Value *a, Value *b) const override {
    constexpr unsigned kSignOfResult = 4, kCurrentRounding = 4;
    Type *element = a->getType()->getScalarType();
    const unsigned lanes = vectorBits() / element->getScalarSizeInBits();
    if (!(element->isFloatTy() || element->isDoubleTy()) ||
        cast<FixedVectorType>(a->getType())->getNumElements() < lanes)
      return nullptr;
    auto range = [&](Value *x, Value *y) -> Value * {
      return builder.CreateIntrinsic(element->isFloatTy() ? Intrinsic::x86_avx512_mask_range_ps_512
                                                          : Intrinsic::x86_avx512_mask_range_pd_512,
                                     {},
                                     {x, y, builder.getInt32(kSignOfResult | greater),
                                      PoisonValue::get(x->getType()),
                                      Constant::getAllOnesValue(builder.getIntNTy(lanes)),
                                      builder.getInt32(kCurrentRounding)});
    };
    auto quiet = [&](Value *whole) {
      const bool computed =
          isa<BinaryOperator, SIToFPInst, UIToFPInst, ConstantFP, ConstantDataVector>(whole);
      return map_to_vector(split(builder, whole, lanes),
                           [&](Value *part) { return computed ? part : range(part, part); });
    };
    const SmallVector<Value *> left = quiet(a), right = quiet(b);
    const auto results = map_to_vector(seq(left.size()),
                                       [&](size_t part) { return range(left[part], right[part]); });
    return results.size() == 1 ? results.front() : concatenateVectors(builder, results);
  }
};

std::string hostFeatures() {
  SubtargetFeatures features;
  for (const auto &[name, present] : sys::getHostCPUFeatures())
    features.AddFeature(name, present);
  return features.getString();
}

} // namespace

void setHostTriple(Module &module) {
  const Triple triple(kTriple);
  module.setTargetTriple(triple);
  module.setDataLayout(triple.computeDataLayout());
}

void setBaselineCpu(Function &function) {
  function.addFnAttr("target-cpu", kBaselineCpu);
  function.addFnAttr("target-features", "");
  // A large frame must not step over the guard page of a fiber's stack.
  function.addFnAttr("probe-stack", "inline-asm");
  function.setUWTableKind(UWTableKind::Async);
}

void Target::configure(Function &function) const {
  function.addFnAttr("prefer-vector-width", utostr(vectorBits()));
  function.addFnAttr("probe-stack", "inline-asm");
  function.removeFnAttr("min-legal-vector-width");
}

Expected<std::unique_ptr<Target>> Target::create(StringRef cpu) {
  static std::once_flag initialised;
  std::call_once(initialised, [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
  });
  if (!cpu.empty() && X86::parseArchX86(cpu, /*Only64Bit=*/true) == X86::CK_None)
    return createStringError("there is no CPU named '" + cpu + "'");
  const Triple triple(kTriple);
  std::string problem;
  // Gathers are asked for only where they beat the alternative, so LLVM must not second-guess that.
  const std::string features = cpu.empty() ? hostFeatures() + ",+fast-gather" : "+fast-gather";
  // A higher level only adds scheduling after register allocation: slow, and no help to these CPUs.
  std::unique_ptr<TargetMachine> machine(
      TargetRegistry::lookupTarget(triple, problem)
          ->createTargetMachine(triple, cpu.empty() ? sys::getHostCPUName() : cpu, features, {},
                                Reloc::PIC_, CodeModel::Small, CodeGenOptLevel::Less));
  const MCSubtargetInfo &subtarget = *machine->getMCSubtargetInfo();
  if (subtarget.checkFeatures("+avx512vl,+avx512bw,+avx512dq"))
    return std::make_unique<Avx512>(std::move(machine));
  if (subtarget.checkFeatures("+avx2,+fma"))
    return std::make_unique<Avx2>(std::move(machine));
  return createStringError("the CPU lacks AVX2 or FMA");
}

} // namespace cucc::codegen
