#pragma once

#include "cucc/device/base.h"

/// Starts the definition of a function that the PTX translator calls with Operation::callLibrary.
/// Integers narrower than 32 bits are passed and returned as 32-bit words.
#define PTX(Result, name) extern "C" CUCC_ON_DEVICE Result __cucc_ptx_##name
