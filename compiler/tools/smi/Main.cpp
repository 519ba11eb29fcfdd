// cucc-smi: lists the devices that programs will see, and answers the queries of nvidia-smi that
// build scripts make. Under the name __nvcc_device_query it prints the architecture, as "80".
#include "cucc/abi/toolkit.h"
#include "cuda_runtime_api.h"
#include "nvml.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Strings = std::vector<std::string>;

constexpr const char *kUsage = R"(usage: cucc-smi [-i INDEX] [-L]
       cucc-smi [-i INDEX] --query-gpu=FIELD,... --format=csv[,noheader][,nounits]
fields: compute_cap count driver_version index memory.free memory.total memory.used name
        pci.bus_id uuid
)";

struct Options {
  bool list = false, help = false;
  Strings fields, format, devices;
};

void check(cudaError_t error) {
  if (error)
    throw std::runtime_error(cudaGetErrorString(error));
}

void check(nvmlReturn_t error) {
  if (error)
    throw std::runtime_error(nvmlErrorString(error));
}

Strings splitAtCommas(const std::string &text) {
  Strings parts;
  boost::split(parts, text, boost::is_any_of(", "), boost::token_compress_on);
  return parts;
}

Options parse(const Strings &arguments) {
  Options options;
  const std::map<std::string, Strings *> lists = {{"--query-gpu", &options.fields},
                                                  {"--format", &options.format},
                                                  {"--id", &options.devices},
                                                  {"-i", &options.devices}};
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    const size_t equals = argument->find('=');
    const auto list = lists.find(argument->substr(0, equals));
    if (*argument == "-L" || *argument == "--list-gpus")
      options.list = true;
    else if (*argument == "-h" || *argument == "--help")
      options.help = true;
    else if (list == lists.end())
      throw std::runtime_error("unknown option " + *argument);
    else if (equals != std::string::npos)
      *list->second = splitAtCommas(argument->substr(equals + 1));
    else if (++argument != arguments.end())
      *list->second = splitAtCommas(*argument);
    else
      throw std::runtime_error(list->first + " needs a value");
  }
  return options;
}

std::string uuidOf(const char *busId) {
  nvmlDevice_t device = nullptr;
  char uuid[NVML_DEVICE_UUID_BUFFER_SIZE];
  check(nvmlInit());
  check(nvmlDeviceGetHandleByPciBusId(busId, &device));
  check(nvmlDeviceGetUUID(device, uuid, sizeof uuid));
  return uuid;
}

/// Returns the fields of `device` by name. All memory is reported as free, because each process has
/// its own devices.
std::map<std::string, std::string> describe(int device, int count) {
  cudaDeviceProp properties;
  char busId[16];
  check(cudaGetDeviceProperties(&properties, device));
  check(cudaDeviceGetPCIBusId(busId, sizeof busId, device));
  const std::string mebibytes = std::to_string(properties.totalGlobalMem >> 20);
  return {
      {"compute_cap", std::to_string(properties.major) + '.' + std::to_string(properties.minor)},
      {"count", std::to_string(count)},
      {"driver_version", cucc::abi::kDriverRelease},
      {"gpu_name", properties.name},
      {"index", std::to_string(device)},
      {"memory.free", mebibytes},
      {"memory.total", mebibytes},
      {"memory.used", "0"},
      {"name", properties.name},
      {"pci.bus_id", std::string("0000") + busId},
      {"threads", std::to_string(properties.multiProcessorCount)},
      {"uuid", uuidOf(busId)}};
}

std::string answerQuery(const Options &options,
                        const std::vector<std::map<std::string, std::string>> &devices) {
  if (!std::ranges::count(options.format, "csv"))
    throw std::runtime_error("--query-gpu needs --format=csv");
  const bool withUnits = !std::ranges::count(options.format, "nounits");
  std::vector<Strings> rows(1 + devices.size());
  for (const std::string &field : options.fields) {
    if (!devices[0].contains(field))
      throw std::runtime_error("unknown field " + field);
    const bool isMemory = field.starts_with("memory.");
    rows[0].push_back(field + (isMemory ? " [MiB]" : ""));
    for (size_t i = 0; i < devices.size(); ++i)
      rows[1 + i].push_back(devices[i].at(field) + (isMemory && withUnits ? " MiB" : ""));
  }
  std::string text;
  for (size_t i = std::ranges::count(options.format, "noheader") != 0; i < rows.size(); ++i)
    text += boost::join(rows[i], ", ") + '\n';
  return text;
}

std::string answer(const Options &options) {
  if (options.help)
    return kUsage;
  int count = 0;
  check(cudaGetDeviceCount(&count));
  std::vector<std::map<std::string, std::string>> devices;
  for (int device = 0; device < count; ++device)
    if (options.devices.empty() || std::ranges::count(options.devices, std::to_string(device)))
      devices.push_back(describe(device, count));
  if (devices.empty())
    throw std::runtime_error("no such device");
  if (!options.fields.empty())
    return answerQuery(options, devices);
  std::string text;
  for (auto &device : devices) {
    text += "GPU " + device["index"] + ": " + device["name"] + " (UUID: " + device["uuid"] + ")\n";
    if (!options.list)
      text += "  compute capability " + device["compute_cap"] + ", " + device["memory.total"] +
              " MiB, " + device["threads"] + " threads\n";
  }
  return text;
}

std::string architecture() {
  cudaDeviceProp properties;
  check(cudaGetDeviceProperties(&properties, 0));
  return std::to_string(properties.major) + std::to_string(properties.minor);
}

} // namespace

int main(int count, char **arguments) {
  try {
    if (std::string_view(arguments[0]).ends_with("__nvcc_device_query"))
      std::cout << architecture();
    else
      std::cout << answer(parse({arguments + 1, arguments + count}));
  } catch (const std::exception &error) {
    std::cerr << "cucc-smi: " << error.what() << '\n';
    return 1;
  }
}
