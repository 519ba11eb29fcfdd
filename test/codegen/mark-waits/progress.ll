; RUN: cucc-opt --run=mark-waits %s | FileCheck %s --implicit-check-not="call void @__cucc_"

; A loop that ends its own wait after some trips is not idle.
; CHECK-LABEL: @gives_up(
; CHECK: call void @__cucc_spin()
; CHECK: call void @__cucc_end_wait()
define void @gives_up(ptr %p) {
start:
  br label %loop
loop:
  %trips = phi i32 [0, %start], [%next, %latch]
  %next = add i32 %trips, 1
  %late = icmp eq i32 %next, 30000000
  br i1 %late, label %release, label %latch
release:
  atomicrmw xchg ptr %p, i32 1 monotonic
  br label %latch
latch:
  %flag = load volatile i32, ptr %p
  %clear = icmp eq i32 %flag, 0
  br i1 %clear, label %loop, label %done
done:
  ret void
}

; The loop acquires, but no thread can write its bound.
; CHECK-LABEL: @restricted_bound(
define void @restricted_bound(ptr readonly "cucc.restrict" %end, ptr %count) {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %old = atomicrmw xchg ptr %count, i32 %i seq_cst
  %next = add i32 %i, 1
  %bound = load i32, ptr %end
  %more = icmp slt i32 %next, %bound
  br i1 %more, label %loop, label %done
done:
  ret void
}
