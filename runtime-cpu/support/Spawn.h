// Starts a helper process that the program does not notice: wait() does not find it, it sends no
// SIGCHLD, and it holds none of the program's files.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace cucc::runtime {

/// Runs the program at `path` with `socket` as its standard input, and with all signals blocked.
/// If that file cannot be run, the socket's peer sees it closed. Throws std::system_error.
///
/// Usually init reaps the helper, and the returned function is empty. Otherwise the caller may call
/// that function once, to wait for the helper to exit and reap it.
[[nodiscard]] std::function<void()> spawnUnseen(const std::string &path,
                                                std::vector<std::string> environment, int socket);

} // namespace cucc::runtime
