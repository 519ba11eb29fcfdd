; RUN: cucc-opt --run=insert-convergence %s | FileCheck %s
define void @f(ptr %p, ptr %q, i1 %more) {
  br label %loop
; CHECK: loop:
; CHECK-NEXT: @__cucc_converge(i32 1)
; CHECK-NEXT: load volatile
; CHECK-NEXT: load volatile
; CHECK-NEXT: @__cucc_converge(i32 2)
; CHECK-NEXT: store volatile
; CHECK-NEXT: @__cucc_converge(i32 3)
loop:
  %a = load volatile i32, ptr %p
  %b = load volatile i32, ptr %q
  store volatile i32 %b, ptr %p
  br i1 %more, label %loop, label %done
; The back edge comes before whatever follows the loop.
; CHECK: @__cucc_converge(i32 4)
; CHECK-NEXT: br label %loop
; CHECK: %[[MASK:.*]] = call i32 @__cucc_converge(i32 5)
; CHECK-NEXT: store i32 %[[MASK]]
done:
  %mask = call i32 @__cucc_active_mask()
  store i32 %mask, ptr %q
  ret void
}
declare i32 @__cucc_active_mask()

; No other lane can see a local variable.
; CHECK-LABEL: @local(
; CHECK-NOT: call
define void @local() {
  %x = alloca i32
  store volatile i32 1, ptr %x
  ret void
}
