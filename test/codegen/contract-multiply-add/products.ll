; RUN: cucc-opt --run=contract-multiply-add,drop-fast-math %s | FileCheck %s

; CHECK-LABEL: @first_of_two_products
; CHECK-NEXT: %q = fmul float %c, %d
; CHECK-NEXT: call float @llvm.fma.f32(float %a, float %b, float %q)
define float @first_of_two_products(float %a, float %b, float %c, float %d) {
  %p = fmul contract float %a, %b
  %q = fmul contract float %c, %d
  %s = fadd contract float %p, %q
  ret float %s
}

; CHECK-LABEL: @product_with_fewer_uses
; CHECK: [[MINUS:%.*]] = fneg float %c
; CHECK-NEXT: call float @llvm.fma.f32(float [[MINUS]], float %d, float %p)
define float @product_with_fewer_uses(float %a, float %b, float %c, float %d, ptr %out) {
  %p = fmul contract float %a, %b
  store float %p, ptr %out
  %q = fmul contract float %c, %d
  %s = fsub contract float %p, %q
  ret float %s
}

; CHECK-LABEL: @product_in_another_block
; CHECK-NOT: call
; CHECK: ret
define float @product_in_another_block(float %a, float %b, float %c) {
  %p = fmul contract float %a, %b
  br label %next
next:
  %s = fadd contract float %p, %c
  ret float %s
}
