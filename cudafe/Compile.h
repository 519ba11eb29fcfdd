// Compiles one CUDA translation unit, in process.
#pragma once

#include "codegen/DeviceCode.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cucc::cudafe {

enum class Product : uint8_t {
  Object,       ///< Host and device code.
  Ptx,          ///< Device code alone.
  Preprocessed, ///< -E: the text that the device pass sees, as with nvcc.
  Source,       ///< C++ for any C++17 compiler.
  Nothing,      ///< Only preprocesses, for Result::dependencies.
};

struct Job {
  std::string input;
  /// Written whole or not at all; "-" is the standard output.
  std::string output;
  Product product = Product::Object;

  std::string prefix; ///< Holds include/.
  /// Gives the C++ library, the mangling and the value of __GNUC__. A path, or a name on PATH.
  std::string hostCompiler = "g++";

  /// -I, -isystem, -D, -U and -include for both passes, in GCC's spelling and in order. nvcc's
  /// predefined macros and the prefix's include directories are added here.
  std::vector<std::string> preprocessorFlags;
  /// In GCC's spelling: -O, -g, -fPIC, -fopenmp, -W..., and all else from -Xcompiler.
  std::vector<std::string> hostFlags;
  std::string standard = "gnu++17";
  bool extendedLambda = false;
  bool relaxedConstexpr = false;
  bool perThreadDefaultStream = false;
  bool staticTemplateStubs = true; ///< -static-global-template-stub
  bool hidesDeviceEntities = true; ///< -device-entity-has-hidden-visibility
  bool lineInfo = false;
  bool suppressWarnings = false;  ///< -w
  bool warningsAreErrors = false; ///< -Werror all-warnings
  /// Kinds that are asked for, and those that are errors, by their names for nvcc's -Werror.
  std::set<std::string> cudaWarnings, cudaErrors;

  /// With a keepStem, the PTX is also written, to keepStem + ".ptx".
  codegen::DeviceOptions device;
};

struct Dependency {
  std::string path;
  bool system = false; ///< -MM leaves it out.
};

struct Result {
  std::vector<codegen::KernelReport> kernels;
  std::vector<Dependency> dependencies; ///< The files that either pass read, the input first.
};

/// Prints its diagnostics to the standard error, and returns nothing if one was an error. To save
/// time it does not free the syntax trees, so each job wants a process of its own.
std::optional<Result> compile(const Job &job);

} // namespace cucc::cudafe
