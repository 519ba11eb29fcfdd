; RUN: cucc-opt --run=defer-atomics %s | FileCheck %s

; CHECK-LABEL: define void @thread(
define void @thread(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p) "cucc.ranks"="64" {
; The load might see this update.
; CHECK-NEXT: atomicrmw sub ptr %p, i32 1
  atomicrmw sub ptr %p, i32 1 monotonic
  %seen = load i32, ptr %p
; Each block has its own address.
; CHECK: atomicrmw sub ptr %own, i32 2
  %own = getelementptr i32, ptr %p, i32 %block
  atomicrmw sub ptr %own, i32 2 monotonic
; CHECK-NOT: atomicrmw
; CHECK: sub i32 %{{.*}}, 3
  atomicrmw sub ptr %p, i32 3 monotonic
  ret void
}

; CHECK: call void @begin_batch(
; CHECK: call void @thread(
; CHECK: call void @end_batch(
; CHECK: define void @end_batch(
; CHECK: atomicrmw add
define void @cucc.entry(ptr %p, i32 %block) {
start:
  br label %blocks
blocks:
  call void @thread(i32 0, i32 %block, ptr %p)
  br label %done
done:
  ret void
}
