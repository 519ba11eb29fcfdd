; Across a barrier an index is recomputed, a uniform value is kept once, and the rest per thread.
; RUN: cucc-opt --run=split-at-barriers %s | FileCheck %s --implicit-check-not="call void @__cucc_sync"
; CHECK: @saved = external global [128 x float]
; CHECK-NOT: @saved
; CHECK-LABEL: define void @block(
; CHECK: call void @region(i32 0,
; CHECK: call void @region.{{[0-9]}}(i32 0,

; CHECK-LABEL: define void @region(
; CHECK-DAG: store float %own,
; CHECK-DAG: store float %common,

; CHECK-LABEL: define void @region.
; CHECK-DAG: add i32 %rank, 7
; CHECK-DAG: getelementptr inbounds float, ptr @saved
; CHECK: fmul
define void @thread(i32 %rank, ptr %p) "cucc.ranks"="100" {
  %index = add i32 %rank, 7
  %address = getelementptr float, ptr %p, i32 %index
  %own = load float, ptr %address
  %common = load float, ptr %p
  call void @__cucc_sync_block()
  %product = fmul float %own, %common
  store float %product, ptr %address
  ret void
}
declare void @__cucc_sync_block()
