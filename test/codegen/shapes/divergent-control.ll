; RUN: cucc-opt --print=shapes %s | FileCheck %s --match-full-lines

; A uniform branch under a divergent one keeps its phi uniform.
; CHECK-LABEL: @nested
define void @nested(i32 %rank, i1 %flag) "cucc.ranks"="64" {
start:
  %odd = trunc i32 %rank to i1
  br i1 %odd, label %some, label %join
; CHECK: some: partial
some:
  br i1 %flag, label %left, label %inner
; CHECK: left:
left:
  br label %inner
; CHECK: inner:
; CHECK-NEXT: %a: uniform
inner:
  %a = phi i32 [1, %some], [2, %left]
  br label %join
; CHECK: join:
; CHECK-NEXT: %b: varying
join:
  %b = phi i32 [0, %start], [%a, %inner]
  ret void
}

; A counter is uniform among the lanes still in the loop, but they leave with different values.
; CHECK-LABEL: @trips
define i32 @trips(i32 %rank) "cucc.ranks"="64" {
start:
  br label %loop
; CHECK: loop: divergent loop
; CHECK-NEXT: %i: uniform
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %rank
  br i1 %more, label %loop, label %done
; CHECK: done:
; CHECK-NEXT: %i.lcssa: varying
done:
  ret i32 %i
}

; The only exit post-dominates the branch, but lanes that skip it come back a trip later.
; CHECK-LABEL: @skips_the_exit
define void @skips_the_exit(i32 %rank, i1 %stop, ptr %p) "cucc.ranks"="64" {
start:
  br label %loop
; CHECK: loop: divergent loop
loop:
  %own = getelementptr i1, ptr %p, i32 %rank
  %skip = load i1, ptr %own
  br i1 %skip, label %latch, label %test
; CHECK: test: partial
test:
  br i1 %stop, label %done, label %latch
latch:
  br label %loop
done:
  ret void
}
