; RUN: cucc-opt --run=lower-matrices-for-fibers %s | FileCheck %s --implicit-check-not='{{call .*@}}'

; The first operation sinks to the second, and the arithmetic on its result follows both.
; CHECK-LABEL: @arithmetic_between(
; CHECK: store i32 %p
; CHECK: store i32 %q
; CHECK-NEXT: call void @__cucc_run_matrix_steps(
; CHECK: %scaled = mul
define i32 @arithmetic_between(i32 %p, i32 %q) {
  %first = call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %p, i32 %p)
  %x = extractelement <4 x i32> %first, i64 0
  %scaled = mul i32 %x, 3
  %second = call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %q, i32 %q)
  %y = extractelement <4 x i32> %second, i64 0
  %sum = add i32 %scaled, %y
  ret i32 %sum
}

; CHECK-LABEL: @arithmetic_feeds_the_second(
; CHECK: call void @__cucc_run_matrix_steps(
; CHECK: %scaled = mul
; CHECK: call void @__cucc_run_matrix_steps(
define void @arithmetic_feeds_the_second(i32 %p) {
  %first = call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %p, i32 0)
  %x = extractelement <4 x i32> %first, i64 0
  %scaled = mul i32 %x, 3
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %scaled, i32 0)
  ret void
}

; CHECK-LABEL: @store_between(
; CHECK: call void @__cucc_run_matrix_steps(
; CHECK-NEXT: store i32 7, ptr %memory
; CHECK: call void @__cucc_run_matrix_steps(
define void @store_between(i32 %p, ptr %memory) {
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %p, i32 0)
  store i32 7, ptr %memory
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %p, i32 0)
  ret void
}

; The first operation makes the lanes meet before the first load. The second may then sink.
; CHECK-LABEL: @loads_between(
; CHECK: call void @__cucc_run_matrix_steps(
; CHECK-NEXT: %x = load
; CHECK-NEXT: %y = load
; CHECK: call void @__cucc_run_matrix_steps(
define void @loads_between(i32 %p, ptr %memory) {
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %p, i32 0)
  %x = load i32, ptr %memory
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %x, i32 0)
  %y = load i32, ptr %memory
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65537, i32 %y, i32 0)
  ret void
}

declare <4 x i32> @__cucc_load_matrices(i32, i32, i32, i32)
