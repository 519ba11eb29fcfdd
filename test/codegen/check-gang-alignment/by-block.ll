; RUN: cucc-opt --run=check-gang-alignment %s | FileCheck %s
@table = global [64 x i32] zeroinitializer, align 16

; The accesses of one basic block share one branch, which follows them.
; CHECK-LABEL: @unknown_pointers(
; CHECK-NOT: br
; CHECK: store i32 0
; CHECK-NOT: br
; CHECK: store i64 0
; CHECK: br i1
; CHECK: call void @__cucc_misaligned()
; CHECK-NOT: call
define internal void @unknown_pointers(i32 %rank) #0 {
  %p = load ptr, ptr @table
  %q = load ptr, ptr getelementptr (ptr, ptr @table, i32 1)
  store i32 0, ptr %p, align 4
  store i64 0, ptr %q, align 8
  ret void
}

; CHECK-LABEL: @known_pointer(
; CHECK-NOT: br i1
define internal void @known_pointer(i32 %rank) #0 {
  %element = getelementptr i32, ptr @table, i32 %rank
  store i32 0, ptr %element
  ret void
}

attributes #0 = { "cucc.ranks"="64" }
