// What the driver asks cudafe to compile, and how.
#pragma once

#include "codegen/portable/DeviceOptions.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cucc::cudafe {

/// Clang compiles a CUDA file twice, once for each side.
enum class Side : uint8_t { Host, Device };

/// The kind of output.
enum class Product : uint8_t {
  Object,       ///< Host and device code.
  Ptx,          ///< Device code alone.
  Preprocessed, ///< -E: the text that the device side sees, as with nvcc.
  Source,       ///< C++ for any C++17 compiler.
  Nothing,      ///< Only preprocesses, for Result::dependencies.
};

struct Preamble;

/// An NVRTC program: device code in memory, without a host side or a C library.
struct Program {
  std::string text;
  std::map<std::string, std::string> headers; ///< Each one's text, by its name.
  /// The real place of the job's prefix. Clang sees it at a fixed path, because a precompiled
  /// prelude names its headers by their absolute paths.
  std::string prefixOnDisk;
  bool searchesBesideSource = true;
  bool defaultsToDevice = false; ///< -default-device

  /// One of our headers that may be loaded with the prelude, since the program includes it first.
  std::string firstHeader;
  /// If set, `text` continues this.
  std::shared_ptr<const Preamble> preamble;
  /// Whether a preamble instantiates the templates that it uses, before the rest is declared.
  bool instantiatesInPreamble = false;
};

struct Job {
  std::string input;
  /// If set, `input` is only its name.
  std::optional<Program> program;
  /// The file is written whole or not at all. "-" is the standard output.
  std::string output;
  Product product = Product::Object;

  std::string prefix; ///< The installation, which holds include/.
  /// A path, or a name on PATH. The host compiler determines the C++ library, the name mangling and
  /// __GNUC__.
  std::string hostCompiler = "g++";

  /// -I, -isystem, -D, -U and -include for both sides, in GCC's spelling and in order. cudafe adds
  /// nvcc's predefined macros and the prefix's include directories itself.
  std::vector<std::string> preprocessorFlags;
  /// The flags for host code, in GCC's spelling: -O, -g, -fPIC, -fopenmp, -W..., and everything
  /// else from -Xcompiler.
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
  /// The optional warnings that are enabled, and those that are errors, named as for nvcc's
  /// -Werror.
  std::set<std::string> cudaWarnings, cudaErrors;

  /// With a keepStem, the PTX is also written, to keepStem + ".ptx".
  codegen::DeviceOptions device;
};

struct Dependency {
  std::string path;
  bool system = false; ///< -MM leaves it out.
};

} // namespace cucc::cudafe
