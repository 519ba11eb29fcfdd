#include "runtime-cpu/simd/Jit.h"

#include "codegen/jit/Interface.h"
#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/simd/DiskCache.h"
#include "runtime-cpu/support/Cpu.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"

#include <dlfcn.h>
#include <future>
#include <sys/stat.h>

namespace cucc::runtime {
namespace {

constexpr const char *kLibrary = "libcucc-jit.so";
constexpr char kImageTag = 'I', kRefusalTag = 'R';

class Compiler {
  void *const library = dlopen(besideRuntime(kLibrary).c_str(), RTLD_LAZY | RTLD_LOCAL);

  /// Null if the library is missing.
  template <class Function> Function *find(const char *name) {
    return reinterpret_cast<Function *>(library ? dlsym(library, name) : nullptr);
  }

public:
  const std::string problem = library ? "" : dlerror();
#define CUCC_FIND(member, name) decltype(name) *const member = find<decltype(name)>(#name)
  CUCC_FIND(compile, cuccJitCompile);
  CUCC_FIND(compilePtx, cuccJitCompilePtx);
  CUCC_FIND(compileChecked, cuccJitCompileChecked);
  CUCC_FIND(compileInstance, cuccJitCompileInstance);
  CUCC_FIND(readObjects, cuccJitReadObjects);
  CUCC_FIND(locate, cuccJitLocate);
#undef CUCC_FIND
};

/// The part of the cache's keys that is the same for every kernel.
struct CompilerIdentity {
  CompilerIdentity() {
    struct stat library{};
    stat(besideRuntime(kLibrary).c_str(), &library);
    text = std::to_string(library.st_size) + ' ' + std::to_string(library.st_mtim.tv_sec) + '.' +
           std::to_string(library.st_mtim.tv_nsec) + ' ' + cpu::identity() + ' ' + settings().cpu;
  }

  std::string text;
};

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
  return key + kernel.name + ' ' + immortal<CompilerIdentity>().text;
}

std::optional<Compiled> findInCache(const std::string &key) {
  const std::string entry = readCache(key);
  if (entry.empty())
    return std::nullopt;
  return Compiled{entry[0] == kImageTag, entry.substr(1)};
}

template <class Function, class... Arguments>
Compiled ask(Function function, Arguments... arguments) {
  const jit::Receiver receive = [](void *result, bool vectorised, const char *data, size_t bytes) {
    *static_cast<Compiled *>(result) = {vectorised, {data, bytes}};
  };
  Compiled result{};
  // The caller may be a thread of the program, with too small a stack for LLVM.
  std::async(std::launch::async, function, arguments..., receive, &result).get();
  return result;
}

template <class Function, class... Arguments>
Compiled compileAndStore(const std::string &key, Function function, Arguments... arguments) {
  Compiled result = ask(function, arguments...);
  writeCache(key, (result.vectorised ? kImageTag : kRefusalTag) + result.data);
  return result;
}

} // namespace

std::optional<Compiled> obtainKernel(const Units &units, const abi::Kernel &kernel,
                                     const Shape &shape, const ArgumentFacts &facts,
                                     bool mayCompile) try {
  const std::string key = cacheKey(units, kernel, shape, facts);
  if (std::optional<Compiled> cached = findInCache(key); cached || !mayCompile)
    return cached;
  const Profiled profiled(
      [&] { return Activity{Activity::Compilation, kernel.name, textOf(shape.block)}; });
  const Compiler &compiler = immortal<Compiler>();
  if (!compiler.compile)
    return Compiled{false, compiler.problem};
  const jit::Request request{
      units,          kernel.name,
      shape.block,    settings().cpu.empty() ? nullptr : settings().cpu.c_str(),
      shape.hugeGrid, {facts.fixedWords, facts.disjointPointers, facts.words.data()}};
  return compileAndStore(key, compiler.compile, &request);
} catch (const std::exception &error) {
  return Compiled{false, error.what()};
}

Nanoseconds predictedCompileTime(const abi::Kernel &kernel) {
  return 15 * kMillisecond + 100 * kMicrosecond * kernel.instructions;
}

Compiled compilePtx(std::string_view text) {
  const std::string key = "PTX " + immortal<CompilerIdentity>().text + ' ' + std::string(text);
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  const Profiled profiled([] { return Activity{Activity::Compilation, "PTX module"}; });
  const Compiler &compiler = immortal<Compiler>();
  if (!compiler.compilePtx)
    return {false, compiler.problem};
  return compileAndStore(key, compiler.compilePtx, text.data(), text.size());
}

Compiled readObjects(std::string_view file) {
  const Compiler &compiler = immortal<Compiler>();
  return compiler.readObjects ? ask(compiler.readObjects, file.data(), file.size())
                              : Compiled{false, compiler.problem};
}

Compiled compileChecked(const abi::Module &module, const char *symbol) {
  const abi::Checkable *checkable = jit::checkableOf(module);
  if (!checkable)
    return {false, "an older cucc built it"};
  const std::string key =
      format("checked %zx %u %u %s ", checkable->digest, checkable->contractsMultiplyAdd,
             checkable->flushesDenormals, symbol) +
      immortal<CompilerIdentity>().text;
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  const Compiler &compiler = immortal<Compiler>();
  if (!compiler.compileChecked)
    return {false, compiler.problem};
  return compileAndStore(key, compiler.compileChecked, &module, symbol);
}

Compiled compileInstance(const abi::Module &module) {
  const abi::Checkable &checkable = *jit::checkableOf(module);
  const std::string key = format("instance %zx %u %u ", checkable.digest,
                                 checkable.contractsMultiplyAdd, checkable.flushesDenormals) +
                          std::string(std::begin(module.digest), std::end(module.digest)) +
                          immortal<CompilerIdentity>().text;
  if (std::optional<Compiled> cached = findInCache(key))
    return *cached;
  const Profiled profiled([] { return Activity{Activity::Compilation, "device variables"}; });
  const Compiler &compiler = immortal<Compiler>();
  if (!compiler.compileInstance)
    return {false, compiler.problem};
  return compileAndStore(key, compiler.compileInstance, &module);
}

std::string locateInSource(const char *file, uint64_t address) {
  const Compiler &compiler = immortal<Compiler>();
  const Compiled answer = compiler.locate ? ask(compiler.locate, file, address) : Compiled{};
  return answer.vectorised ? answer.data : "";
}

} // namespace cucc::runtime
