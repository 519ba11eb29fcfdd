// Kernels and device variables in the source output. Each is a module of its own, so that a kernel
// template registers whichever instances the compiler makes.
//
// A kernel remains one function. A launch calls it, and its first statement, CUCC_KERNEL, hands
// the arguments to the runtime and returns. The runtime calls it again for each thread, and then
// that statement lets the body run.
#ifndef CUCC_SOURCE_REGISTRATION_H
#define CUCC_SOURCE_REGISTRATION_H

#include "../../cuda_runtime.h"
#include "shared.h"

#include <type_traits>
#include <utility>

/// CUCC_STATIC marks a declaration that nvcc keeps private to its file, and CUCC_HIDDEN one that it
/// keeps private to its program or shared library.
#define CUCC_STATIC static __attribute__((unused))
#define CUCC_HIDDEN __attribute__((visibility("hidden")))

namespace cucc {

using abi::kSuspends;
using abi::kWaits;

namespace source {

template <class T> void *addressOf(T &object) {
  return const_cast<void *>(static_cast<const volatile void *>(__builtin_addressof(object)));
}

/// Keeps one kernel or variable registered with the runtime.
class Module {
public:
  Module(const abi::Kernel &kernel, const void *handle) : kernel(kernel) {
    record.kernelCount = 1;
    record.kernels = &this->kernel;
    load(kernel.name, handle);
  }

  template <class T>
  Module(const char *name, T &object, abi::VariableKind kind)
      : variable{name, source::addressOf(object), sizeof(T), kind, std::is_const_v<T>} {
    record.variableCount = 1;
    record.variables = &variable;
    if (!std::is_arithmetic_v<std::remove_all_extents_t<T>>)
      marker.address = variable.address;
    load(name, variable.address);
  }

  Module(const Module &) = delete;
  ~Module() { __cucc_unregister_module(&record); }

private:
  void load(const char *name, const void *address) {
    record.formatVersion = abi::kFormatVersion;
    record.architecture = CUCC_ARCHITECTURE;
    record.symbolCount = 1;
    record.symbols = &marker;
    handle = {name, address};
    __cucc_register_module(&record, &handle, 1);
  }

  abi::Kernel kernel{};
  abi::Variable variable{};
  abi::Symbol handle{}, marker{abi::kLocatesVariablesName, nullptr};
  abi::Module record{};
};

/// Returns the running context's copy of `variable`. It may appear in a constexpr function, but is
/// never a constant.
template <class T> constexpr T &inThisContext(T &variable) {
  if (__builtin_expect(!__atomic_load_n(&__cucc_serves_other_devices, __ATOMIC_RELAXED), true))
    return variable;
  return *static_cast<T *>(__cucc_locate_variable(source::addressOf(variable)));
}

/// Returns the address of the running context's copy of `*address`. The argument may be a template
/// parameter that is not a pointer in other instances, and is then returned unchanged.
template <class T> constexpr T addressInThisContext(T address) {
  if constexpr (std::is_pointer_v<T> && std::is_object_v<std::remove_pointer_t<T>>)
    return address ? __builtin_addressof(inThisContext(*address)) : nullptr;
  else
    return address;
}

template <class T> constexpr std::remove_cv_t<T> copyOf(T &variable) { return variable; }

/// Set from a thread's start until its kernel's first statement.
inline thread_local bool startsThread;

/// Whether the C++ ABI passes a T by address, as it does if copying or destroying a T runs code.
/// CUDA copies a kernel's arguments as bytes, so for these types the kernel is given the address of
/// a bytewise copy, and no constructor or destructor runs.
template <class T>
constexpr bool kIsPassedByAddress =
    !std::is_trivially_destructible_v<T> || !std::is_trivially_move_constructible_v<T> ||
    (std::is_copy_constructible_v<T> && !std::is_trivially_copy_constructible_v<T>);

/// One thread's copy of an argument.
template <class T, bool = !std::is_reference_v<T> && kIsPassedByAddress<T>> struct Argument {
  using Passed = T;
  using Stored = std::conditional_t<std::is_reference_v<T>, std::remove_reference_t<T> *, T>;

  explicit Argument(const char *bytes)
      : stored(reinterpret_cast<Stored *>(const_cast<char *>(bytes))) {}
  T &&get() const {
    if constexpr (std::is_reference_v<T>)
      return static_cast<T &&>(**stored);
    else
      return static_cast<T &&>(*stored);
  }

  Stored *stored;
};

template <class T> struct Argument<T, true> {
  using Passed = void *;
  using Stored = T;

  explicit Argument(const char *bytes) { __builtin_memcpy(copy, bytes, sizeof(T)); }
  void *get() { return copy; }

  alignas(T) char copy[sizeof(T)];
};

template <class... Stored> struct ParameterLayout {
  constexpr ParameterLayout() {
    [[maybe_unused]] size_t next = 0;
    ((bytes = (bytes + alignof(Stored) - 1) / alignof(Stored) * alignof(Stored),
      parameters[next++] = {bytes, sizeof(Stored)}, bytes += sizeof(Stored)),
     ...);
  }

  abi::Parameter parameters[sizeof...(Stored) + 1] = {};
  uint32_t bytes = 0;
};

/// The name of the function `K`, as the compiler prints it.
template <auto K> const char *nameOf() {
  static char name[sizeof __PRETTY_FUNCTION__];
  const char *first = __builtin_strchr(__PRETTY_FUNCTION__, '=') + 2;
  first += *first == '&';
  __builtin_memcpy(name, first, __builtin_strlen(first) - 1);
  return name;
}

/// Registers and launches the kernel `K`. The class is hidden, because otherwise g++ would register
/// only one of the kernels of that name that several shared libraries define.
template <auto K, uint32_t Flags, uint32_t SharedBytes, uint32_t MaxThreads, class... Parameters>
class CUCC_HIDDEN Kernel {
public:
  template <class... Arguments> static bool launches(Arguments &...arguments) {
    if (std::exchange(startsThread, false))
      return false;
    static_cast<void>(&registration);
    const void *references[] = {source::addressOf(arguments)..., nullptr};
    launch(references, std::index_sequence_for<Parameters...>());
    return true;
  }

private:
  template <size_t... I>
  static void launch([[maybe_unused]] const void **objects, std::index_sequence<I...>) {
    const void *arguments[] = {std::is_reference_v<Parameters> ? &objects[I] : objects[I]...,
                               nullptr};
    dim3 grid, block;
    size_t sharedBytes = 0;
    cudaStream_t stream = nullptr;
    if (__cudaPopCallConfiguration(&grid, &block, &sharedBytes, &stream) != cudaSuccess)
      return;
    if (!on_device()) {
      cudaLaunchKernel(handle(), grid, block, const_cast<void **>(arguments), sharedBytes, stream);
    } else if (void *buffer = cudaGetParameterBuffer(64, kLayout.bytes)) {
      (__builtin_memcpy(static_cast<char *>(buffer) + kLayout.parameters[I].offset, arguments[I],
                        kLayout.parameters[I].size),
       ...);
      cudaLaunchDevice(const_cast<void *>(handle()), buffer, grid, block, sharedBytes, stream);
    }
  }

  template <size_t... I>
  static void call([[maybe_unused]] const char *buffer, std::index_sequence<I...>) {
    using Callee = void (*)(typename Argument<Parameters>::Passed...);
    // If Callee differs from the kernel's real type, the pointer is volatile, so that the optimiser
    // cannot exploit the mismatch.
    std::conditional_t<std::is_convertible_v<decltype(K), Callee>, Callee, volatile Callee> callee =
        reinterpret_cast<Callee>(reinterpret_cast<void (*)()>(K));
    callee(Argument<Parameters>(buffer + kLayout.parameters[I].offset).get()...);
  }

  static void runThread(const void *buffer) {
    static SharedLayout sharedLayout;
    loadBuiltInVariables();
    beginSharedMemory(sharedLayout);
    startsThread = true;
    call(static_cast<const char *>(buffer), std::index_sequence_for<Parameters...>());
  }

  static const void *handle() { return reinterpret_cast<const void *>(K); }

  static abi::Kernel describe() {
    abi::Kernel kernel{};
    kernel.name = nameOf<K>();
    kernel.entry = runThread;
    kernel.parameters = kLayout.parameters;
    kernel.parameterCount = sizeof...(Parameters);
    kernel.parameterBytes = kLayout.bytes;
    kernel.staticSharedBytes = SharedBytes;
    kernel.dynamicSharedOffset = abi::kFirstSharedOffset;
    kernel.maxThreadsPerBlock = MaxThreads;
    kernel.flags = Flags | abi::kFibersOnly;
    return kernel;
  }

  static constexpr ParameterLayout<typename Argument<Parameters>::Stored...> kLayout{};
  static const Module registration;
};

// This is the earliest priority that programs may use, so kernels are registered before any
// constructor launches one.
#define CUCC_EARLY __attribute__((init_priority(101)))

template <auto K, uint32_t Flags, uint32_t SharedBytes, uint32_t MaxThreads, class... Parameters>
CUCC_EARLY const Module Kernel<K, Flags, SharedBytes, MaxThreads, Parameters...>::registration{
    describe(), handle()};

template <auto K, uint32_t Flags = 0, uint32_t SharedBytes = 0, uint32_t MaxThreads = 0,
          class... Parameters>
Kernel<K, Flags, SharedBytes, MaxThreads, Parameters...> kernelFor(void (*)(Parameters...));

} // namespace source
} // namespace cucc

#define CUCC_FIRST(first, ...) first

/// CUCC_KERNEL((parameters), (kernel), flags, static shared bytes, most threads in a block)
#define CUCC_KERNEL(parameters, ...)                                                               \
  if (decltype(::cucc::source::kernelFor<__VA_ARGS__>(                                             \
          CUCC_FIRST(__VA_ARGS__, )))::launches parameters)                                        \
  return

/// CUCC_LAUNCH(kernel, grid, block, ...)(arguments) is kernel<<<grid, block, ...>>>(arguments).
#define CUCC_LAUNCH(kernel, ...) static_cast<void>(__cudaPushCallConfiguration(__VA_ARGS__)), kernel

/// Registers a device function's static variable. It must follow the variable's declaration.
#define CUCC_LOCAL_VARIABLE(name)                                                                  \
  static const ::cucc::source::Module cuccVariable_##name(#name, name,                             \
                                                          ::cucc::abi::kDeviceVariable);

/// The running kernel's copy of a __device__ or __constant__ variable.
#define CUCC_OWN_COPY(...) ::cucc::source::inThisContext(__VA_ARGS__)
/// Adjusts a constant pointer into a __device__ or __constant__ variable to point into the running
/// kernel's copy.
#define CUCC_OWN_ADDRESS(...) ::cucc::source::addressInThisContext(__VA_ARGS__)

#define CUCC_VARIABLE(number, kind, ...)                                                           \
  CUCC_EARLY static const ::cucc::source::Module cuccVariable##number(#__VA_ARGS__, __VA_ARGS__,   \
                                                                      ::cucc::abi::kind)

#endif
