; RUN: cucc-opt --run=drop-unused-matrices %s | FileCheck %s
declare <4 x i32> @__cucc_load_matrices(i32, i32, i32, i32)
declare <4 x i32> @__cucc_multiply_matrices(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)

; CHECK-LABEL: @chain(
; CHECK-NEXT: %used = call
; CHECK-NEXT: ret
define <4 x i32> @chain(i32 %p) {
  %null = call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 0, i32 0)
  %used = call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %p, i32 %p)
  %a = extractelement <4 x i32> %null, i32 0
  %b = extractelement <4 x i32> %used, i32 0
  %product = call <4 x i32> @__cucc_multiply_matrices(i32 -1, i32 0, i32 %a, i32 %a, i32 %a, i32 %a, i32 %b, i32 %b, i32 0, i32 0, i32 0, i32 0)
  ret <4 x i32> %used
}
