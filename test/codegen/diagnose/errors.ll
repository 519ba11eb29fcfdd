; RUN: split-file %s %t
; RUN: not cucc-opt --run=diagnose %t/undefined.ll 2>&1 | FileCheck %s --check-prefix=UNDEFINED
; RUN: not cucc-opt --run=diagnose %t/large.ll 2>&1 | FileCheck %s --check-prefix=LARGE
; RUN: cucc-opt --run=diagnose %t/unused.ll | FileCheck %s --check-prefix=UNUSED

;--- undefined.ll
; UNDEFINED: unresolved extern 'missing' {{.*}}, in 'caller'
declare void @__cucc_device.missing()
define void @__cucc_device.caller() {
  call void @__cucc_device.missing()
  ret void
}

;--- large.ll
; LARGE: the parameters of kernel 'k' take 32765 bytes, 32764 at most
define void @k(ptr dereferenceable(32765) "cucc.in-place" %s) "cucc.kernel" {
  ret void
}

;--- unused.ll
; UNUSED: define void @k
declare void @__cucc_device.missing()
define void @k(ptr dereferenceable(32764) "cucc.in-place" %s) "cucc.kernel" {
  ret void
}
