; RUN: sed s/COUNT/64/ %s | cucc-opt --run=lower-named-barriers | FileCheck %s --check-prefix=SOME
; RUN: sed s/COUNT/0/ %s | cucc-opt --run=lower-named-barriers \
; RUN:   | FileCheck %s --check-prefix=ALL --implicit-check-not=@barriers

; SOME: icmp uge i32 %{{.*}}, 64
; SOME: at_barrier:
; SOME: call void @__cucc_wait()
; SOME-NEXT: br label %at_barrier
; SOME: @llvm.memset{{.*}} @barriers, i8 0,

; Without a count it is an ordinary barrier, and needs no counter.
; ALL: call i32 @__cucc_sync_block_count(
define void @thread(i32 %rank) "cucc.ranks"="128" {
  call i32 @__cucc_barrier_sync(i32 1, i32 COUNT, i32 0)
  ret void
}
define void @block() {
  call void @thread(i32 0)
  ret void
}
declare i32 @__cucc_barrier_sync(i32, i32, i32)
