; RUN: cucc-opt --run=lower-kernels %s | FileCheck %s
declare void @use(ptr)

; CHECK: define void @kernel(ptr {{.*}}"cucc.in-place" %s, ptr {{.*}}"cucc.in-place" {{.*}}%grid) #[[KERNEL:.]]
; CHECK-NEXT: %[[COPY:.*]] = alloca i64
; CHECK-NEXT: @llvm.memcpy{{.*}}%[[COPY]], {{.*}}%s,
; CHECK-NEXT: @use(ptr %[[COPY]])
; CHECK-NEXT: @use(ptr %grid)
define ptx_kernel void @kernel(ptr byval(i64) %s, ptr byval(i64) "nvvm.grid_constant" %grid) "nvvm.maxntid"="128" {
  call void @use(ptr %s)
  call void @use(ptr %grid)
  ret void
}

; CHECK: define void @function(ptr byval(i64) %s) {
define void @function(ptr byval(i64) %s) {
  ret void
}
; CHECK: attributes #[[KERNEL]] = { "cucc.kernel" "cucc.max-threads"="128"
