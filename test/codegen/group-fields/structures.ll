; RUN: cucc-opt --run=group-fields %s | FileCheck %s

; CHECK-LABEL: @swap(
; CHECK: load <2 x float>
; CHECK-NOT: load
; CHECK: store <2 x float>
; CHECK-NOT: store
define void @swap(i32 %rank, ptr %p) "cucc.ranks"="64" {
  %x = getelementptr [2 x float], ptr %p, i32 %rank
  %y = getelementptr i8, ptr %x, i64 4
  %a = load float, ptr %x
  %b = load float, ptr %y
  store float %b, ptr %x
  store float %a, ptr %y
  ret void
}

; CHECK-LABEL: @store_between(
; CHECK-NOT: <2 x
; CHECK: ret void
define void @store_between(i32 %rank, ptr %p, ptr %q) "cucc.ranks"="64" {
  %x = getelementptr [2 x float], ptr %p, i32 %rank
  %y = getelementptr i8, ptr %x, i64 4
  %a = load float, ptr %x
  store float %a, ptr %q
  %b = load float, ptr %y
  ret void
}
