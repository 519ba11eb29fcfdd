; RUN: cucc-opt --run=mark-prints %s | FileCheck %s
declare i32 @__cucc_vprintf(ptr, ptr)

; CHECK-LABEL: @once(
; CHECK-NEXT: @__cucc_vprintf(ptr %format, ptr null){{$}}
define void @once(ptr %format) {
  call i32 @__cucc_vprintf(ptr %format, ptr null)
  ret void
}

; CHECK-LABEL: @twice(
; CHECK-NEXT: @__cucc_vprintf(ptr %format, ptr null) #[[MARK:.]]
; CHECK-NEXT: @once(ptr %format) #[[MARK]]
define void @twice(ptr %format) {
  call i32 @__cucc_vprintf(ptr %format, ptr null)
  call void @once(ptr %format)
  ret void
}
; CHECK: #[[MARK]] = { "cucc.lock-step" }
