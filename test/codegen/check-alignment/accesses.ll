; RUN: cucc-opt --run=check-alignment %s | FileCheck %s
@table = global [64 x i32] zeroinitializer, align 16

; Both accesses share one test of the pointer.
; CHECK-LABEL: @unknown_pointer(
; CHECK: call void @__cucc_misaligned()
; CHECK-NOT: call
define void @unknown_pointer(ptr %p, i32 %i) {
  store i32 0, ptr %p
  %element = getelementptr i32, ptr %p, i32 %i
  store i32 0, ptr %element
  ret void
}

; CHECK-LABEL: @known_pointers(
; CHECK-NOT: call
define void @known_pointers(ptr "cucc.checked-alignment"="2" %p, i32 %i) "cucc.kernel" {
  store i32 0, ptr %p
  %element = getelementptr i32, ptr @table, i32 %i
  store i32 0, ptr %element
  ret void
}
