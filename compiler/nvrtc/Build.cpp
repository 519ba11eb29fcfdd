// The compiler runs as a separate process, so the calling program does not load LLVM and survives a
// compiler crash. The source and its headers are written to a temporary directory. For each name
// expression, the source gets a variable that holds the expression's address. That variable's
// initialiser in the PTX shows the lowered (mangled) name.
#include "compiler/nvrtc/Build.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace fs = std::filesystem;

namespace cucc::nvrtc {
namespace {

constexpr std::string_view kAddressPrefix = "__cucc_address_";

class TemporaryDirectory {
public:
  TemporaryDirectory() {
    std::string name = fs::temp_directory_path() / "nvrtc-XXXXXX";
    if (!mkdtemp(name.data()))
      throw std::system_error(errno, std::generic_category(), name);
    path = name;
  }
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  ~TemporaryDirectory() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

void write(const fs::path &file, std::string_view text) {
  fs::create_directories(file.parent_path());
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << text << std::flush))
    throw std::system_error(errno, std::generic_category(), file);
}

std::string read(const fs::path &file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

/// Puts a #line before `text`, so that diagnostics use the caller's name for it.
std::string withName(const std::string &name, const std::string &text) {
  std::ostringstream named;
  named << "#line 1 " << std::quoted(name) << "\n" << text << "\n";
  return named.str();
}

std::string mainFile(const Sources &sources, const Options &options) {
  std::string text = options.preamble + withName(sources.name, sources.text);
  for (size_t i = 0; i < sources.nameExpressions.size(); ++i)
    text += withName("name expression", "__device__ const volatile void *" +
                                            std::string(kAddressPrefix) + std::to_string(i) +
                                            "_ = (const volatile void *)(" +
                                            sources.nameExpressions[i] + ");");
  return text;
}

/// Removes the variable of the name expression `index` from `ptx`, and returns what it points to.
std::string takeLoweredName(std::string &ptx, size_t index) {
  size_t name = ptx.find(std::string(kAddressPrefix) + std::to_string(index) + "_ = ");
  if (name == std::string::npos)
    return "";
  size_t end = ptx.find_first_of(");", name), begin = ptx.find_last_of("( ", end) + 1;
  std::string lowered = ptx.substr(begin, end - begin);
  size_t line = ptx.rfind('\n', name);
  ptx.erase(line, ptx.find('\n', name) - line);
  return lowered;
}

fs::path compilerPath() {
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&build), &library);
  return fs::canonical(library.dli_fname).parent_path().parent_path() / "bin/cucc";
}

// The compiler's path is resolved when this library is loaded, because the library's path may be
// relative and the program may later change directory.
const fs::path kCompiler = compilerPath();

/// Runs `command` and returns its wait status. Returns nothing if the calling program ignores
/// SIGCHLD or has reaped the child itself.
std::optional<int> run(std::vector<std::string> command, const fs::path &log) {
  std::vector<char *> arguments, environment;
  arguments.reserve(command.size() + 1);
  for (std::string &argument : command)
    arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  // NVCC_PREPEND_FLAGS and its relatives are meant for nvcc, not for NVRTC.
  for (char **setting = environ; *setting; ++setting)
    if (!std::string_view(*setting).starts_with("NVCC_"))
      environment.push_back(*setting);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  int error =
      posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), command[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR)
      return std::nullopt;
  return status;
}

} // namespace

BuildResult build(const Sources &sources, const Options &options) {
  TemporaryDirectory directory;
  // The directory is nested deeply, to leave room for headers whose names begin with "../".
  fs::path root = directory.path / "in/memory/source/files";
  for (const auto &[name, text] : sources.headers) {
    fs::path file = (root / name).lexically_normal();
    if (!file.string().starts_with(directory.path.string() + "/in/"))
      return {
          {}, "nvrtc: error: the header name '" + name + "' is absolute or leads too far up\n", {}};
    write(file, withName(name, text));
  }
  fs::path input = root / ".program.cu", output = directory.path / "program.ptx";
  write(input, mainFile(sources, options));

  // The caller's headers come last, since some stand in for system headers that cucc itself needs.
  std::vector<std::string> command = {kCompiler,
                                      "-ptx",
                                      input,
                                      "-o",
                                      output,
                                      "-D__CUDACC_RTC__",
                                      "--extended-lambda",
                                      "--expt-relaxed-constexpr",
                                      "-Xcompiler=-idirafter" + root.string()};
  if (options.searchesBesideSource) {
    // The directory is passed as a symbolic link, because cucc would split its real path at commas.
    const fs::path link = directory.path / "beside";
    fs::create_directory_symlink(fs::absolute(sources.name).parent_path(), link);
    command.push_back("-Xcompiler=-idirafter" + link.string());
  }
  command.insert(command.end(), options.arguments.begin(), options.arguments.end());
  // Without a status, the output file shows whether the compiler succeeded, because it is written
  // whole or not at all.
  const int status = run(command, directory.path / "log").value_or(0);

  BuildResult built{{}, read(directory.path / "log"), {}};
  if (status != 0 || !fs::exists(output)) {
    if (WIFSIGNALED(status))
      built.log +=
          "nvrtc: error: signal " + std::to_string(WTERMSIG(status)) + " ended the compiler\n";
    else if (built.log.empty())
      built.log = "nvrtc: error: the compiler failed without a message\n";
    return built;
  }
  built.ptx = read(output);
  for (size_t i = 0; i < sources.nameExpressions.size(); ++i)
    built.loweredNames[sources.nameExpressions[i]] = takeLoweredName(*built.ptx, i);
  return built;
}

} // namespace cucc::nvrtc
