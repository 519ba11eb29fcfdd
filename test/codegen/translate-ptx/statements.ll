; RUN: cucc-opt --run=translate-ptx %s | FileCheck %s

; CHECK-LABEL: @adds(
; CHECK-NOT: asm
; CHECK: add i32
define i32 @adds(i32 %a, i32 %b) {
  %sum = call i32 asm "add.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %sum
}

; CHECK-LABEL: @no_asm(
; CHECK-NEXT: call i32 @adds(i32 1, i32 2)
; CHECK-NEXT: ret
define i32 @no_asm() {
  %sum = call i32 @adds(i32 1, i32 2)
  ret i32 %sum
}
