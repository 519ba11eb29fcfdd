; RUN: not cucc-opt --run=predict-time %s 2>&1 | FileCheck %s --check-prefix=POSTPONED
; RUN: sed 's/"1000"/"1000000000"/' %s > %t.ll && cucc-opt --run=predict-time %t.ll | FileCheck %s

; POSTPONED: it is not yet worth compiling
; CHECK: define void @cucc.entry
define void @cucc.entry() "cucc.allowance"="1000" {
  ret void
}
