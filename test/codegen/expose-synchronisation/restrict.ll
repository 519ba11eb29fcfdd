; RUN: cucc-opt --run=expose-synchronisation %s | FileCheck %s
declare void @__cucc_sync_block()

; CHECK: @alone(ptr noalias %p)
define void @alone(ptr noalias %p) {
  store i32 0, ptr %p
  ret void
}

; CHECK: @with_barrier(ptr %p)
define void @with_barrier(ptr noalias %p) {
  call void @__cucc_sync_block()
  ret void
}

; CHECK: @through_a_call(ptr %p)
define void @through_a_call(ptr noalias %p) {
  call void @with_barrier(ptr %p)
  ret void
}

; CHECK: Function Attrs: alwaysinline
; CHECK-NEXT: @polls(ptr %p)
define i32 @polls(ptr noalias %p) noinline {
  %flag = load volatile i32, ptr %p
  ret i32 %flag
}
