; RUN: cucc-opt --run=lower-matrices %s | FileCheck %s
; RUN: cucc-opt --run=await-lanes..lower-matrices %s | FileCheck %s --check-prefix=FLAG

; Each of the two warps has a lasting slot for the accumulator, which no barrier saves.
; CHECK: @lasting_slots = external global [2 x [1 x [32 x i32]]]
; CHECK: loop:
; CHECK-NOT: phi
; The other result stays in a temporary slot until it is used.
; CHECK: call void @__cucc_run_matrix_steps_in_gang(
; CHECK-NEXT: %flag = load
; CHECK-NEXT: getelementptr
; CHECK-NEXT: %[[OTHER:.*]] = load i32
; CHECK-NEXT: store i32 %[[OTHER]]

; Another warp would overwrite that slot at the barriers that hoist-uniform-control puts around the
; load of the flag, so the result is read before them.
; FLAG: call void @__cucc_run_matrix_steps_in_gang(
; FLAG-NEXT: getelementptr
; FLAG-NEXT: load i32
; FLAG-NEXT: call void @__cucc_sync_block()
; FLAG-NEXT: %flag = load
define void @thread(i32 %rank, ptr %out, ptr %again) "cucc.ranks"="64" {
start:
  %own = getelementptr i32, ptr %out, i32 %rank
  br label %loop
loop:
  %c = phi i32 [ 7, %start ], [ %d, %loop ]
  call void @__cucc_sync_block()
  %sums = call <4 x i32> @__cucc_multiply_matrices(i32 -1, i32 68, i32 %rank, i32 0, i32 0, i32 0,
                                                   i32 %rank, i32 0, i32 %c, i32 0, i32 0, i32 0)
  %d = extractelement <4 x i32> %sums, i64 0
  %other = extractelement <4 x i32> %sums, i64 1
  %flag = load i1, ptr %again
  store i32 %other, ptr %own
  br i1 %flag, label %loop, label %done
done:
  ret void
}

declare void @__cucc_sync_block()
declare <4 x i32> @__cucc_multiply_matrices(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
