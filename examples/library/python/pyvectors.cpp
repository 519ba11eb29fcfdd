#include "vectors.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

PYBIND11_MODULE(pyvectors, module) {
  module.def("dot", vectors::dot);
  module.def("gather", vectors::gather);
}
