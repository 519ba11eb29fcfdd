; RUN: cucc-opt --checked --run=allow-optimisation %s | FileCheck %s

; CHECK: define void @debugged() {
define void @debugged() noinline optnone {
  ret void
}

; CHECK: Function Attrs: noinline
; CHECK-NEXT: @inlined_late()
define void @inlined_late() noinline "cucc.inline-late"="keeps-denormals" {
  ret void
}
