; RUN: cucc-opt --run=check-local-alignment %s | FileCheck %s

; CHECK-LABEL: @byte_offset(
; CHECK: call void @__cucc_misaligned()
define i32 @byte_offset(i32 %i) {
  %array = alloca [16 x i32], align 16
  %p = getelementptr i8, ptr %array, i32 %i
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @element_index(
; CHECK-NOT: call
define i32 @element_index(i32 %i) {
  %array = alloca [16 x i32], align 16
  %p = getelementptr i32, ptr %array, i32 %i
  %value = load i32, ptr %p
  ret i32 %value
}
