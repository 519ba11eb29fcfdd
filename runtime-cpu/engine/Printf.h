// Device printf. As on a GPU, its output appears when the host next waits for the device.
#pragma once

namespace cucc::runtime {

void flushDeviceOutput();

} // namespace cucc::runtime
