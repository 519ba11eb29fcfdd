; RUN: cucc-opt --run=inline %s | FileCheck %s

; CHECK-LABEL: @caller(
; CHECK-NEXT: store i32 1, ptr %p
; CHECK-NEXT: call void @kept(ptr %p)
define void @caller(ptr %p) {
  call void @inlined(ptr %p)
  call void @kept(ptr %p)
  ret void
}

; CHECK-NOT: @inlined
define internal void @inlined(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define internal void @kept(ptr %p) noinline {
  store i32 2, ptr %p
  ret void
}
