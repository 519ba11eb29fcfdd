// Shortens the names in the profile's table, since templates give kernels names of thousands of
// characters.
#pragma once

#include <map>
#include <set>
#include <string>

namespace cucc::runtime {

/// Gives each name, which may be mangled, a readable form that fits on a line. Different kernels
/// keep different names.
std::map<std::string, std::string> shortenNames(const std::set<std::string> &names);

} // namespace cucc::runtime
