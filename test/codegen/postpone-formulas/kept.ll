; RUN: cucc-opt --run=postpone-formulas,inline %s | FileCheck %s

; CHECK: call float @__cucc_device.__cucc_formula_square(
define float @f(float %x) {
  %kept = call float @__cucc_device.__cucc_formula_square(float %x)
  ret float %kept
}

; CHECK: "cucc.inline-late"="long-formula"
define linkonce_odr float @__cucc_device.__cucc_formula_square(float %x) alwaysinline {
  %square = fmul float %x, %x
  ret float %square
}
