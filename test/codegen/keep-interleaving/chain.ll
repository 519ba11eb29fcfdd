; A chain of arithmetic keeps its order in a gang of several registers, unless the gang would spill.
; RUN: sed s/WIDTH/64/ %s | cucc-opt --run=keep-interleaving - | FileCheck %s
; RUN: sed s/WIDTH/16/ %s | cucc-opt --run=keep-interleaving - | not grep keeps-order
; RUN: sed s/WIDTH/64/ %s | cucc-opt --run=keep-interleaving --cpu=x86-64-v3 - | not grep keeps-order

; CHECK: !"cucc.keeps-order"
define void @chain(i32 %rank, ptr %p) "cucc.ranks"="256" "cucc.width"="WIDTH" {
  %address = getelementptr double, ptr %p, i32 %rank
  %v0 = uitofp i32 %rank to double
  %v1 = fmul double %v0, %v0
  %v2 = fmul double %v1, %v0
  %v3 = fmul double %v2, %v0
  %v4 = fmul double %v3, %v0
  %v5 = fmul double %v4, %v0
  %v6 = fmul double %v5, %v0
  %v7 = fmul double %v6, %v0
  %v8 = fmul double %v7, %v0
  store double %v8, ptr %address
  ret void
}
