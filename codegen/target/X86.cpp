// The targets for x86-64, which needs AVX2 and can use AVX-512.

#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Vectors.h"
#include "codegen/target/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/TargetParser/X86TargetParser.h>

#include <mutex>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

constexpr StringLiteral kTriple = "x86_64-pc-linux-gnu", kBaselineCpu = "x86-64-v3";

constexpr CpuTraits kAvx2 = {.vectorBits = 256,
                             .leastMaskedBytes = 4,
                             .leastGatherBytes = 4,
                             .permutedRegisters = 4,
                             .sleefSuffix = "avx2",
                             .matrixSuffix = "avx2"};
constexpr CpuTraits kAvx512 = {.vectorBits = 512,
                               .vectorRegisters = 32,
                               .hasMaskRegisters = true,
                               .hasMathSteps = true,
                               .leastMaskedBytes = 1,
                               .leastGatherBytes = 4,
                               .leastScatterBytes = 4,
                               .permutedRegisters = 8,
                               .sleefSuffix = "avx512f",
                               .matrixSuffix = "avx512"};

struct AnyX86 : Target {
  using Target::Target;

  // pmaddwd adds the products of pairs of 16-bit integers, so the even bytes and the odd bytes each
  // take one.
  Value *dotProduct(IRBuilder<> &builder, Value *a, Value *b, Value *sum) const override {
    const unsigned lanes = std::min(lanesOf(32), partCount(a->getType()));
    if (lanes < 8)
      return nullptr;
    const Intrinsic::ID multiplyPairs =
        lanes == 8 ? Intrinsic::x86_avx2_pmadd_wd : Intrinsic::x86_avx512_pmaddw_d_512;
    auto bytesOf = [&](Value *words, bool even) {
      Value *pairs =
          builder.CreateBitCast(words, FixedVectorType::get(builder.getInt16Ty(), 2 * lanes));
      return builder.CreateAShr(even ? builder.CreateShl(pairs, 8) : pairs, 8);
    };
    SmallVector<Value *> sums = split(builder, sum, lanes);
    const SmallVector<Value *> lefts = split(builder, a, lanes), rights = split(builder, b, lanes);
    for (const auto &[total, left, right] : zip(sums, lefts, rights))
      for (const bool even : {true, false})
        total = builder.CreateAdd(
            total,
            builder.CreateIntrinsic(multiplyPairs, {bytesOf(left, even), bytesOf(right, even)}));
    return concatenate(builder, sums);
  }
};

struct Avx2 final : AnyX86 {
  using AnyX86::AnyX86;

  // vpermd looks up in one register, so the table's registers are tried one after the other.
  Value *permute(IRBuilder<> &builder, Value *values, Value *indices) const override {
    const unsigned lanes = lanesOf(32);
    const SmallVector<Value *> table = split(builder, values, lanes);
    return concatenate(
        builder, map_to_vector(split(builder, indices, lanes), [&](Value *index) {
          auto lookUp = [&](unsigned part) -> Value * {
            return builder.CreateIntrinsic(Intrinsic::x86_avx2_permd, {table[part], index});
          };
          Value *result = lookUp(0);
          for (const unsigned part : seq<unsigned>(1, table.size())) {
            Value *found = lookUp(part), *first = ConstantInt::get(index->getType(), part * lanes);
            result = builder.CreateSelect(builder.CreateICmpSGE(index, first), found, result);
          }
          return result;
        }));
  }
};

/// LLVM 22 pads a mask of 8 lanes to 16 with kmovb, and then treats the kmovb as a plain copy. When
/// it spills the result, it stores the source with its upper lanes still set, and the access
/// spreads to 16 bytes. So the mask of an 8-byte access is padded here, in an integer register.
void padByteMask(Instruction &access) {
  constexpr unsigned kLanes = 8;
  IRBuilder<> builder(access.getContext());
  Value *address = nullptr, *mask = nullptr, *data = nullptr;
  const bool isLoad = match(&access, m_MaskedLoad(m_Value(address), m_Value(mask), m_Value(data)));
  if (!isLoad && !match(&access, m_MaskedStore(m_Value(data), m_Value(address), m_Value(mask))))
    return;
  if (data->getType() != FixedVectorType::get(builder.getInt8Ty(), kLanes) || isa<Constant>(mask))
    return;

  builder.SetInsertPoint(&access);
  data = builder.CreateShuffleVector(data, createSequentialMask(0, kLanes, kLanes));
  Type *word = builder.getInt32Ty();
  Value *bits = builder.CreateZExt(builder.CreateBitCast(mask, builder.getIntNTy(kLanes)), word);
  // The empty assembly keeps instruction selection from seeing a padded mask again.
  auto *opaque = InlineAsm::get(FunctionType::get(word, {word}, false), "", "=r,0", false);
  bits = builder.CreateTrunc(builder.CreateCall(opaque, {bits}), builder.getIntNTy(2 * kLanes));
  mask = builder.CreateBitCast(bits, FixedVectorType::get(builder.getInt1Ty(), 2 * kLanes));
  if (isLoad) {
    Value *padded = builder.CreateMaskedLoad(data->getType(), address, Align(1), mask, data);
    access.replaceAllUsesWith(slice(builder, padded, 0, kLanes));
  } else {
    builder.CreateMaskedStore(data, address, Align(1), mask);
  }
  access.eraseFromParent();
}

constexpr unsigned kCurrentRounding = 4;

/// Emits a math step on one 512-bit register. `k` is the exponent of a kScale.
Value *mathStepOnRegister(IRBuilder<> &builder, StringRef kind, Value *x, Value *k) {
  Type *type = x->getType();
  auto emit = [&](Intrinsic::ID forFloats, Intrinsic::ID forDoubles,
                  SmallVector<Value *> operands) {
    operands.append({PoisonValue::get(type),
                     Constant::getAllOnesValue(builder.getIntNTy(partCount(type))),
                     builder.getInt32(kCurrentRounding)});
    return builder.CreateIntrinsic(type->getScalarType()->isFloatTy() ? forFloats : forDoubles,
                                   operands);
  };
  if (kind == kScale)
    return emit(Intrinsic::x86_avx512_mask_scalef_ps_512, Intrinsic::x86_avx512_mask_scalef_pd_512,
                {x, k});
  // The instructions give a mantissa from 1 up to 2, so the part from √2 up is halved.
  constexpr unsigned kNaNIfNegative = 12;
  Value *mantissa =
      emit(Intrinsic::x86_avx512_mask_getmant_ps_512, Intrinsic::x86_avx512_mask_getmant_pd_512,
           {x, builder.getInt32(kNaNIfNegative)});
  Value *isHigh = builder.CreateFCmpOGE(mantissa, ConstantFP::get(type, numbers::sqrt2));
  if (kind == kMantissa) {
    // An integer subtraction halves it, since the multipliers limit the code around it.
    Type *integers = VectorType::getInteger(cast<VectorType>(type));
    Value *half = builder.CreateSub(
        builder.CreateBitCast(mantissa, integers),
        ConstantInt::get(integers, uint64_t(1) << (type->getFPMantissaWidth() - 1)));
    return builder.CreateSelect(isHigh, builder.CreateBitCast(half, type), mantissa);
  }
  Value *exponent =
      emit(Intrinsic::x86_avx512_mask_getexp_ps_512, Intrinsic::x86_avx512_mask_getexp_pd_512, {x});
  return builder.CreateSelect(isHigh, builder.CreateFAdd(exponent, ConstantFP::get(type, 1.0)),
                              exponent);
}

struct Avx512 final : AnyX86 {
  using AnyX86::AnyX86;

  // vpermi2d looks up in two registers. In a larger table, further bits of the index choose a half.
  Value *permute(IRBuilder<> &builder, Value *values, Value *indices) const override {
    const SmallVector<Value *> table = split(builder, values, lanesOf(32));
    return concatenate(builder,
                       map_to_vector(split(builder, indices, lanesOf(32)),
                                     [&](Value *index) { return lookUp(builder, table, index); }));
  }

  Value *lookUp(IRBuilder<> &builder, ArrayRef<Value *> table, Value *index) const {
    if (table.size() == 1)
      return builder.CreateIntrinsic(Intrinsic::x86_avx512_permvar_si_512, {table[0], index});
    if (table.size() == 2)
      return builder.CreateIntrinsic(Intrinsic::x86_avx512_vpermi2var_d_512,
                                     {table[0], index, table[1]});
    const size_t half = table.size() / 2;
    Value *lower = lookUp(builder, table.take_front(half), index),
          *upper = lookUp(builder, table.drop_front(half), index);
    return builder.CreateSelect(builder.CreateIsNull(builder.CreateAnd(index, half * lanesOf(32))),
                                lower, upper);
  }

  // vrange orders -0 before +0 and ignores a quiet NaN, as minimumnum and maximumnum require. But
  // given a signalling NaN it returns that NaN, quieted. So an operand that may be a signalling NaN
  // is first quieted by a vrange with itself.
  Value *minOrMax(IRBuilder<> &builder, Intrinsic::ID operation, Value *a,
                  Value *b) const override {
    constexpr unsigned kSignOfResult = 4;
    Type *element = a->getType()->getScalarType();
    const unsigned lanes = lanesOf(element->getScalarSizeInBits());
    if (!(element->isFloatTy() || element->isDoubleTy()) || partCount(a->getType()) < lanes)
      return Target::minOrMax(builder, operation, a, b);
    auto range = [&](Value *x, Value *y) -> Value * {
      return builder.CreateIntrinsic(
          element->isFloatTy() ? Intrinsic::x86_avx512_mask_range_ps_512
                               : Intrinsic::x86_avx512_mask_range_pd_512,
          {x, y, builder.getInt32(kSignOfResult | (operation == Intrinsic::maximumnum)),
           PoisonValue::get(x->getType()), Constant::getAllOnesValue(builder.getIntNTy(lanes)),
           builder.getInt32(kCurrentRounding)});
    };
    auto quiet = [&](Value *whole) {
      const bool isQuiet =
          isa<BinaryOperator, SIToFPInst, UIToFPInst>(whole) || match(whole, m_NonNaN());
      return map_to_vector(split(builder, whole, lanes),
                           [&](Value *part) { return isQuiet ? part : range(part, part); });
    };
    SmallVector<Value *> results = quiet(a);
    for (const auto &[result, other] : zip(results, quiet(b)))
      result = range(result, other);
    return concatenate(builder, results);
  }

  Value *mathStep(IRBuilder<> &builder, StringRef kind,
                  ArrayRef<Value *> arguments) const override {
    const unsigned lanes = lanesOf(arguments[0]->getType()->getScalarSizeInBits());
    if (partCount(arguments[0]->getType()) < lanes)
      return nullptr;
    SmallVector<Value *> results = split(builder, arguments.front(), lanes);
    for (const auto &[x, k] : zip(results, split(builder, arguments.back(), lanes)))
      x = mathStepOnRegister(builder, kind, x, k);
    return concatenate(builder, results);
  }

  void avoidBackEndBugs(Function &function) const override {
    for_each(make_early_inc_range(instructions(function)), padByteMask);
  }
};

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

Expected<std::unique_ptr<Target>> Target::create(StringRef cpu) {
  static std::once_flag initialised;
  std::call_once(initialised, [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
  });
  SubtargetFeatures features;
  if (cpu.empty()) {
    cpu = sys::getHostCPUName();
    for (const auto &[name, present] : sys::getHostCPUFeatures())
      features.AddFeature(name, present);
  } else if (X86::parseArchX86(cpu, /*Only64Bit=*/true) == X86::CK_None) {
    return createStringError("there is no CPU named '" + cpu + "'");
  }
  // A gather is planned only where it beats the alternatives, so LLVM must not scalarise it.
  features.AddFeature("fast-gather");
  const Triple triple(kTriple);
  std::string problem;
  // A higher optimisation level only adds scheduling after register allocation, which takes long
  // and does not help these CPUs.
  std::unique_ptr<TargetMachine> machine(
      TargetRegistry::lookupTarget(triple, problem)
          ->createTargetMachine(triple, cpu, features.getString(), {}, Reloc::PIC_,
                                CodeModel::Small, CodeGenOptLevel::Less));
  const MCSubtargetInfo &subtarget = *machine->getMCSubtargetInfo();
  if (subtarget.checkFeatures("+avx512vl,+avx512bw,+avx512dq")) {
    CpuTraits traits = kAvx512;
    if (subtarget.checkFeatures("+avx512vnni"))
      traits.matrixSuffix = "avx512vnni";
    return std::make_unique<Avx512>(traits, std::move(machine));
  }
  if (subtarget.checkFeatures("+avx2,+fma"))
    return std::make_unique<Avx2>(kAvx2, std::move(machine));
  return createStringError("the CPU lacks AVX2 or FMA");
}

} // namespace cucc::codegen
