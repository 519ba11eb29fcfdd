; RUN: cucc-opt --run=mark-waits %s | FileCheck %s --implicit-check-not="call void @__cucc_"

; CHECK-LABEL: @lock(
; CHECK: call void @__cucc_wait()
; CHECK: call void @__cucc_end_wait()
define void @lock(ptr %p) {
  br label %loop
loop:
  %swap = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %won = extractvalue {i32, i1} %swap, 1
  br i1 %won, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @flag_after_fence(
; CHECK: call void @__cucc_wait()
; CHECK: call void @__cucc_end_wait()
define void @flag_after_fence(ptr %p) {
  br label %loop
loop:
  fence seq_cst
  %flag = load i1, ptr %p
  br i1 %flag, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @retry_with_new_value(
define void @retry_with_new_value(ptr %p) {
start:
  br label %loop
loop:
  %old = phi i32 [0, %start], [%seen, %loop]
  %swap = cmpxchg ptr %p, i32 %old, i32 1 monotonic monotonic
  %seen = extractvalue {i32, i1} %swap, 0
  %won = extractvalue {i32, i1} %swap, 1
  br i1 %won, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @tickets(
; CHECK: and i32 %{{.*}}, 255
; CHECK: call void @__cucc_spin() #[[COLD:[0-9]+]]
define void @tickets(ptr %p, i32 %n) {
  br label %loop
loop:
  %ticket = atomicrmw add ptr %p, i32 1 monotonic
  %more = icmp slt i32 %ticket, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @counted(
define void @counted(ptr %p, i32 %n) {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %value = load volatile i32, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A count of attempts may end the loop, so its trips are not idle.
; CHECK-LABEL: @gives_up(
; CHECK: call void @__cucc_spin(){{$}}
; CHECK: call void @__cucc_end_wait()
define void @gives_up(ptr %p) {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %flag = load volatile i1, ptr %p
  %next = add i32 %i, 1
  %late = icmp eq i32 %next, 1000
  %over = or i1 %flag, %late
  br i1 %over, label %done, label %loop
done:
  ret void
}

; The bound is read again after each update, but nothing there acquires.
; CHECK-LABEL: @scatters_a_row(
define void @scatters_a_row(ptr %p, ptr %bound) {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %unused = atomicrmw add ptr %p, i32 1 monotonic
  %next = add i32 %i, 1
  %n = load i32, ptr %bound
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: attributes #[[COLD]] = { cold }
