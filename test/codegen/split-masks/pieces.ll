; RUN: cucc-opt --run=split-masks --cpu=x86-64-v3 %s | FileCheck %s
; With mask registers, nothing changes.
; RUN: cucc-opt --run=split-masks %s | not grep '8 x'

; CHECK-COUNT-2: fcmp olt <8 x float>
; CHECK-COUNT-2: and <8 x i32>
; CHECK-COUNT-2: select <8 x i1>
; Whether any lane is set takes one test, of both pieces together.
; CHECK: or <8 x i32>
; CHECK: icmp ne i8 %{{.*}}, 0
; CHECK-NOT: <16 x i1>
define i1 @cucc.entry(<16 x float> %a, <16 x float> %b, ptr %p) {
  %less = fcmp olt <16 x float> %a, %b
  %positive = fcmp ogt <16 x float> %a, zeroinitializer
  %both = and <16 x i1> %less, %positive
  %chosen = select <16 x i1> %both, <16 x float> %a, <16 x float> %b
  store <16 x float> %chosen, ptr %p
  %bits = bitcast <16 x i1> %both to i16
  %any = icmp ne i16 %bits, 0
  ret i1 %any
}
