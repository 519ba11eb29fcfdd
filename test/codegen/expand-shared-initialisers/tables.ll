; RUN: cucc-opt --run=expand-shared-initialisers %s | FileCheck %s

; CHECK-NOT: @of_shared =
; CHECK: @of_global = private constant
@shared = addrspace(3) global i32 undef
@global = addrspace(1) global i32 0
@of_shared = private constant ptr addrspacecast (ptr addrspace(3) @shared to ptr)
@of_global = private constant ptr addrspacecast (ptr addrspace(1) @global to ptr)

; CHECK-LABEL: @f(
; CHECK-NEXT: %[[COPY:.*]] = alloca ptr
; CHECK-NEXT: store {{.*}}@shared{{.*}}, ptr %[[COPY]]
; CHECK-NEXT: load ptr, ptr %[[COPY]]
; CHECK-NEXT: load ptr, ptr @of_global
define void @f() {
  %a = load ptr, ptr @of_shared
  %b = load ptr, ptr @of_global
  ret void
}
