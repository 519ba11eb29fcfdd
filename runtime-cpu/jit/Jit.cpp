#include "runtime-cpu/jit/Jit.h"

#include "cucc/abi/jit.h"
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/jit/DiskCache.h"
#include "runtime-cpu/jit/JitProcess.h"
#include "runtime-cpu/support/Cpu.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Sanitizers.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {
namespace {

using protocol::bytesOf;
using protocol::Job;

/// The part of the cache's keys that is the same for every kernel.
std::string compilerIdentity() {
  const char *disabled = std::getenv("CUCC_DISABLE_PASSES");
  return jitBuildId() + ' ' + cpu::identity() + ' ' + settings().cpu + ' ' +
         (disabled ? disabled : "");
}

std::string cacheKey(const Units &units, const abi::Kernel &kernel, const Shape &shape,
                     const ArgumentFacts &facts) {
  std::string key;
  for (const abi::Module &unit : units)
    key.append(std::begin(unit.digest), std::end(unit.digest));
  const auto &[block, hugeGrid] = shape;
  for (const uint32_t number : {block.x, block.y, block.z, uint32_t(hugeGrid)})
    key += std::to_string(number) + ' ';
  if (facts.fixedWords | facts.disjointPointers)
    key.append(reinterpret_cast<const char *>(&facts), sizeof facts);
  return key + kernel.name + ' ' + compilerIdentity();
}

Compiled decode(const std::string &answer) {
  return {answer[0] == protocol::kResult, answer.substr(1)};
}

std::optional<Compiled> findInCache(const std::string &key) {
  const std::string entry = readCache(settings().cacheDirectory, key);
  return entry.empty() ? std::nullopt : std::optional(decode(entry));
}

/// What the program cannot do without has no budget.
Compiled ask(Job job, const protocol::Fields &arguments, const std::string &cacheKey = "") try {
  return decode(JitRequest(job, arguments, cacheKey, {}).answer());
} catch (const std::runtime_error &error) {
  return {false, error.what()};
}

void appendUnoptimised(protocol::Fields &arguments, const abi::Module &module) {
  const abi::Checkable &checkable = *jit::checkableOf(module);
  arguments.push_back(bytesOf(checkable));
  arguments.emplace_back(static_cast<const char *>(checkable.bitcode), checkable.compressedBytes);
  for (const abi::Symbol &symbol : symbolsOf(module))
    arguments.emplace_back(symbol.name);
}

protocol::Budget budgetFor(const abi::Kernel &kernel) {
  const Nanoseconds usual = 60'000 * kMillisecond + 20 * predictedCompileTime(kernel);
  return {settings().jitBudget ? settings().jitBudget : usual, settings().hostMemory / 2};
}

std::shared_ptr<JitRequest> sendKernel(const Units &units, const abi::Kernel &kernel,
                                       const Shape &shape, const ArgumentFacts &facts,
                                       const std::string &key) {
  // What its pointers would lead to follows it.
  const jit::Request request{{}, nullptr, shape.block, nullptr, shape.hugeGrid, facts};
  static_cast<void>(VALGRIND_MAKE_MEM_DEFINED(&request, sizeof request)); // It has padding.
  protocol::Fields arguments{bytesOf(request), kernel.name, settings().cpu};
  for (const abi::Module &unit : units)
    arguments.emplace_back(static_cast<const char *>(unit.bitcode), unit.bitcodeBytes);
  return std::make_shared<JitRequest>(Job::Kernel, arguments, key, budgetFor(kernel));
}

} // namespace

std::function<Compiled()> requestKernel(const Units &units, const abi::Kernel &kernel,
                                        const Shape &shape, const ArgumentFacts &facts) try {
  const std::string key = cacheKey(units, kernel, shape, facts);
  if (std::optional<Compiled> cached = findInCache(key))
    return [cached = std::move(*cached)] { return cached; };
  return [request = sendKernel(units, kernel, shape, facts, key), name = std::string(kernel.name),
          block = shape.block]() -> Compiled {
    try {
      const Profiled profiled([&] { return Activity{Activity::Compilation, name, block}; });
      return decode(request->answer());
    } catch (const std::exception &error) {
      return {false, error.what()};
    }
  };
} catch (const std::exception &error) {
  return [refusal = Compiled{false, error.what()}] { return refusal; };
}

std::optional<Compiled> obtainKernel(const Units &units, const abi::Kernel &kernel,
                                     const Shape &shape, const ArgumentFacts &facts,
                                     bool mayCompile) try {
  return mayCompile ? requestKernel(units, kernel, shape, facts)()
                    : findInCache(cacheKey(units, kernel, shape, facts));
} catch (const std::exception &error) {
  return Compiled{false, error.what()};
}

Nanoseconds predictedCompileTime(const abi::Kernel &kernel) {
  return 15 * kMillisecond + 100 * kMicrosecond * kernel.instructions;
}

Compiled compilePtx(std::string_view text) {
  const PreservedHostState preserved;
  const std::string key = "PTX " + compilerIdentity() + ' ' + std::string(text);
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  const Profiled profiled([] { return Activity{Activity::Compilation, "PTX module"}; });
  return ask(Job::Ptx, {text}, key);
}

Compiled readObjects(std::string_view file) { return ask(Job::ReadObjects, {file}); }

Compiled compileChecked(const abi::Module &module, const char *symbol) {
  const abi::Checkable *checkable = jit::checkableOf(module);
  if (!checkable)
    return {false, "an older cucc built it"};
  const std::string key =
      format("checked %zx %u %u %s ", checkable->digest, checkable->contractsMultiplyAdd,
             checkable->flushesDenormals, symbol) +
      compilerIdentity();
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  protocol::Fields arguments{symbol};
  appendUnoptimised(arguments, module);
  return ask(Job::Checked, arguments, key);
}

Compiled compileInstance(const abi::Module &module) {
  const PreservedHostState preserved;
  const abi::Checkable &checkable = *jit::checkableOf(module);
  const std::string key = format("instance %zx %u %u ", checkable.digest,
                                 checkable.contractsMultiplyAdd, checkable.flushesDenormals) +
                          std::string(std::begin(module.digest), std::end(module.digest)) +
                          compilerIdentity();
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  const Profiled profiled([] { return Activity{Activity::Compilation, "device variables"}; });
  protocol::Fields arguments{bytesOf(module.kernelCount)};
  arguments.emplace_back(static_cast<const char *>(module.bitcode), module.bitcodeBytes);
  appendUnoptimised(arguments, module);
  return ask(Job::Instance, arguments, key);
}

std::string locateInSource(const char *file, uint64_t address) {
  const Compiled answer = ask(Job::Locate, {file, bytesOf(address)});
  return answer.vectorised ? answer.data : "";
}

} // namespace cucc::runtime
