; RUN: cucc-opt --run=keep-return-addresses %s | FileCheck %s
declare void @__cucc_sync_block()
declare void @__cucc_free(ptr)

; CHECK: notail call void @__cucc_sync_block()
; CHECK-NEXT: {{^}}  tail call void @__cucc_free
define void @f() {
  tail call void @__cucc_sync_block()
  tail call void @__cucc_free(ptr null)
  ret void
}
