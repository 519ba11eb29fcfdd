// Starts a helper process that the program does not notice: wait() does not find it, it sends no
// SIGCHLD, and it holds none of the program's files.
#pragma once

#include <string>
#include <vector>

namespace cucc::runtime {

/// Runs the program at `path` with `socket` as its standard input, and with all signals blocked.
/// If that file cannot be run, the socket's peer sees it closed. Throws std::system_error.
void spawnUnseen(const std::string &path, std::vector<std::string> environment, int socket);

} // namespace cucc::runtime
