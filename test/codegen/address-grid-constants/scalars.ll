; RUN: cucc-opt --run=address-grid-constants %s | FileCheck %s
declare void @use(ptr)

; CHECK-LABEL: @address_escapes(ptr byval(i32) align 4 "nvvm.grid_constant" %0)
; CHECK-NEXT: call void @use(ptr %0)
define void @address_escapes(i32 "nvvm.grid_constant" %x) {
  %copy = alloca i32
  store i32 %x, ptr %copy
  call void @use(ptr %copy)
  ret void
}

; CHECK-LABEL: @only_read(i32 "nvvm.grid_constant" %x)
define void @only_read(i32 "nvvm.grid_constant" %x) {
  %copy = alloca i32
  store i32 %x, ptr %copy
  %value = load i32, ptr %copy
  ret void
}
