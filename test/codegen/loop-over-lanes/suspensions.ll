; RUN: cucc-opt --run=loop-over-lanes %s | FileCheck %s

@threadIdx = external constant [3 x i32]
declare void @__cucc_sync_block()
declare i32 @__cucc_shuffle(i32, i32, i32)
declare void @__cucc_exit()
declare void @use(ptr)

; A kernel that never suspends keeps its variables on the stack, and has no frame.
; CHECK-LABEL: @never_suspends(
; CHECK: %variable = alloca i32
; CHECK-NOT: @threadIdx
; CHECK-NOT: call void @__cucc_exit
; CHECK: call ptr @__cucc_next_lanes(i32 0)
; CHECK-NOT: switch
define void @never_suspends() "cucc.kernel" "cucc.stackless" {
  %variable = alloca i32
  %t = load i32, ptr @threadIdx
  store i32 %t, ptr %variable
  call void @use(ptr %variable)
  call void @__cucc_exit()
  unreachable
}

; Only %a needs the frame. The index is loaded again, and the shuffle's result comes from the warp.
; CHECK-LABEL: @shuffles(
; CHECK-NOT: alloca
; CHECK-NOT: call i32 @__cucc_shuffle
; CHECK: getelementptr [4 x i8], ptr %frame, i64 %lane
; CHECK: store i32 %a
; CHECK: resume:
; CHECK: getelementptr [4 x i8], ptr %frame, i64 %lane
; CHECK-NOT: ptr %frame
; CHECK: call ptr @__cucc_next_lanes(i32 256)
; CHECK: i32 0, label %start
; CHECK-NEXT: i32 1, label %resume
define void @shuffles(ptr %x) "cucc.kernel" "cucc.stackless" {
  %t = load i32, ptr @threadIdx
  %a = load i32, ptr %x
  %b = call i32 @__cucc_shuffle(i32 -1, i32 %a, i32 5)
  %sum = add i32 %a, %b
  %place = getelementptr i32, ptr %x, i32 %t
  store i32 %sum, ptr %place
  ret void
}

; A loop between two barriers touches the frame only before and after it.
; CHECK-LABEL: @loop_between_barriers(
; CHECK: {{^}}loop:
; CHECK-NOT: %frame
; CHECK: {{^}}after:
; CHECK: %frame
define void @loop_between_barriers(ptr %x) "cucc.kernel" "cucc.stackless" {
entry:
  %step = load i32, ptr %x
  call void @__cucc_sync_block()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %after
after:
  call void @__cucc_sync_block()
  store i32 %next, ptr %x
  ret void
}

; Four values of eight bytes, of which at most two are live at once, share two slots.
; CHECK-LABEL: @reuses_slots(
; CHECK: call ptr @__cucc_next_lanes(i32 512)
define void @reuses_slots(ptr %x) "cucc.kernel" "cucc.stackless" {
  %a = load i64, ptr %x
  call void @__cucc_sync_block()
  %b = add i64 %a, 1
  call void @__cucc_sync_block()
  %c = add i64 %b, 1
  call void @__cucc_sync_block()
  %d = add i64 %c, 1
  call void @__cucc_sync_block()
  store i64 %d, ptr %x
  ret void
}
