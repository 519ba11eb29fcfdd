; RUN: cucc-opt --run=lower-matrices-for-fibers %s | FileCheck %s

; The thread writes the accumulator's slot before the loop, and reads it only after the loop.
; CHECK-LABEL: @accumulator(
; CHECK: %[[SLOT:.*]] = getelementptr inbounds i32, ptr %slots, i32 1{{$}}
; CHECK-NEXT: store i32 7, ptr %[[SLOT]]
; CHECK: loop:
; CHECK-NOT: {{phi|load}}
; CHECK: call void @__cucc_run_matrix_steps(
; CHECK-NEXT: br i1
; CHECK: %[[SLOT:.*]] = getelementptr inbounds i32, ptr %slots, i32 1{{$}}
; CHECK-NEXT: %[[SUM:.*]] = load i32, ptr %[[SLOT]]
; CHECK-NEXT: ret i32 %[[SUM]]
define i32 @accumulator(i32 %a, i1 %again) {
start:
  br label %loop
loop:
  %c = phi i32 [ 7, %start ], [ %d, %loop ]
  %sums = call <4 x i32> @__cucc_multiply_matrices(i32 -1, i32 68, i32 %a, i32 %a, i32 0, i32 0,
                                                   i32 %a, i32 0, i32 %c, i32 0, i32 0, i32 0)
  %d = extractelement <4 x i32> %sums, i64 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %d
}

; The result would overwrite the addend while it is still needed, so the phi stays a value.
; CHECK-LABEL: @addend_outlives_result(
; CHECK: %c = phi i32 [ 7, %start ], [ %[[SUM:.*]], %loop ]
; CHECK: store i32 %c
; CHECK: call void @__cucc_run_matrix_steps(
; CHECK: %[[SUM]] = load i32
; CHECK: ret i32 %c
define i32 @addend_outlives_result(i32 %a, i1 %again) {
start:
  br label %loop
loop:
  %c = phi i32 [ 7, %start ], [ %d, %loop ]
  %sums = call <4 x i32> @__cucc_multiply_matrices(i32 -1, i32 68, i32 %a, i32 %a, i32 0, i32 0,
                                                   i32 %a, i32 0, i32 %c, i32 0, i32 0, i32 0)
  %d = extractelement <4 x i32> %sums, i64 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %c
}

declare <4 x i32> @__cucc_multiply_matrices(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
