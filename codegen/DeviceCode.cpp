#include "codegen/DeviceCode.h"
