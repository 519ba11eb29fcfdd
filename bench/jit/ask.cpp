// Has the JIT compile one kernel, as the runtime would at a launch, and prints the size of the
// image. If the JIT refuses the kernel, this program prints the reason and fails.
//
//   ask JIT BITCODE KERNEL X Y Z

#include "cucc/abi/jit_transport.h"

#include <fstream>
#include <iostream>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

using namespace cucc;

int main(int argc, char **argv) {
  int ends[2];
  if (argc != 7 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return EXIT_FAILURE;
  const char *path = argv[1];
  if (fork() == 0) {
    dup2(ends[1], STDIN_FILENO);
    execl(path, path, nullptr);
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);

  std::ostringstream bitcode;
  bitcode << std::ifstream(argv[2]).rdbuf();
  const auto size = [&](int axis) { return uint32_t(std::stoul(argv[4 + axis])); };
  jit::KernelJob job{};
  job.kernel = argv[3];
  job.units = {bitcode.view()};
  job.blockSize = {size(0), size(1), size(2)};
  jit::Request request{};
  request.job = job;
  request.cpuIdentity = jit::readCpuIdentity();
  jit::Encoder encoder;
  transcode(encoder, request);
  jit::sendMessage(ends[0], {jit::bytesOf(jit::readJitIdentity(path)), encoder.message});
  const std::string answer = jit::receiveMessage(ends[0]).value_or("Fthe JIT gave no answer");
  close(ends[0]);
  wait(nullptr);

  const bool compiled = jit::Outcome(answer.front()) == jit::Outcome::Result;
  std::cout << (compiled ? std::to_string(answer.size() - 1) : answer.substr(1)) << '\n';
  return compiled ? EXIT_SUCCESS : EXIT_FAILURE;
}
