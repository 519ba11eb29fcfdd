#pragma once

#include "cucc/device/base.h"

/// Starts a function that the PTX translator calls by name, with 32-bit words for anything
/// narrower.
#define PTX(Result, name) extern "C" CUCC_ON_DEVICE Result __cucc_ptx_##name
