; A deferred update adds regions, so the kernel is no longer one region when catch-ups are lowered.
; RUN: cucc-opt --run=defer-atomics..lower-catch-ups %s | FileCheck %s --implicit-check-not='call void @__cucc_catch_up'

; CHECK-COUNT-2: call void @__cucc_sync_block()
; CHECK: call void @end_batch(
define void @thread(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p) "cucc.ranks"="64" {
  call void @__cucc_sync_block()
  call void @__cucc_catch_up()
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define void @cucc.entry(ptr %p, i32 %block) {
start:
  br label %blocks
blocks:
  call void @thread(i32 0, i32 %block, ptr %p)
  br label %done
done:
  ret void
}
declare void @__cucc_sync_block()
declare void @__cucc_catch_up()
