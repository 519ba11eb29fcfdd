; RUN: cucc-opt --run=define-arithmetic %s | FileCheck %s

; CHECK-LABEL: @safe_constants
; CHECK-NEXT: shl nsw i32 %x, 31
; CHECK-NEXT: sdiv exact i32 %a, 12
; CHECK-NEXT: ret
define i32 @safe_constants(i32 %x) {
  %a = shl nsw i32 %x, 31
  %b = sdiv exact i32 %a, 12
  ret i32 %b
}

; CHECK-LABEL: @shift_by_the_width
; CHECK: select i1 false, i32 %{{.*}}, i32 0
define i32 @shift_by_the_width(i32 %x) {
  %a = lshr i32 %x, 32
  ret i32 %a
}

; The divisor stays uniform, whatever the dividend is.
; CHECK-LABEL: @signed_division
; CHECK: [[SAFE:%.*]] = select i1 %{{.*}}, i32 1, i32 %y
; CHECK-NEXT: sdiv i32 %x, [[SAFE]]
define i32 @signed_division(i32 %x, i32 %y) {
  %a = sdiv i32 %x, %y
  ret i32 %a
}

; CHECK-LABEL: @narrow_conversion
; CHECK-NEXT: [[WIDE:%.*]] = call i32 @llvm.fptoui.sat.i32.f32(float %x)
; CHECK-NEXT: trunc i32 [[WIDE]] to i8
define i8 @narrow_conversion(float %x) {
  %a = fptoui float %x to i8
  ret i8 %a
}
