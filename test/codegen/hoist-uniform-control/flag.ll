; All threads act on one reading of a flag that decides whether they reach a barrier.
; RUN: cucc-opt --run=hoist-uniform-control %s | FileCheck %s
; CHECK: store i32 1
; CHECK-NEXT: call void @__cucc_sync_block()
; CHECK-NEXT: load i1, ptr %flag
; CHECK-NEXT: call void @__cucc_sync_block()
define void @thread(i32 %rank, ptr %p, ptr %flag) "cucc.ranks"="64" {
  %address = getelementptr i32, ptr %p, i32 %rank
  store i32 1, ptr %address
  %found = load i1, ptr %flag
  br i1 %found, label %done, label %work
work:
  call void @__cucc_sync_block()
  store i32 2, ptr %address
  br label %done
done:
  ret void
}
declare void @__cucc_sync_block()
