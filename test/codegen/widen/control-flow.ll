; RUN: cucc-opt --run=widen %s | FileCheck %s

; CHECK-LABEL: define internal void @uniform_branch.gang(
; CHECK-NOT: masked
; CHECK: store <16 x i32> splat (i32 1)
define internal void @uniform_branch(i32 %rank, ptr %p, i1 %flag) #0 {
  br i1 %flag, label %then, label %done
then:
  %address = getelementptr i32, ptr %p, i32 %rank
  store i32 1, ptr %address
  br label %done
done:
  ret void
}

; The uniform load must not happen when no lane is active.
; CHECK-LABEL: define internal void @divergent_branch.gang(
; CHECK: %[[ANY:.*]] = icmp ne i16 %{{.*}}, 0
; CHECK-NEXT: br i1 %[[ANY]]
; CHECK: load i32, ptr %p
; CHECK: @llvm.masked.store
define internal void @divergent_branch(i32 %rank, ptr %p) #0 {
  %address = getelementptr i32, ptr %p, i32 %rank
  %own = load i32, ptr %address
  %wanted = icmp sgt i32 %own, 0
  br i1 %wanted, label %then, label %done
then:
  %first = load i32, ptr %p
  store i32 %first, ptr %address
  br label %done
done:
  ret void
}

; CHECK-LABEL: define internal void @divides.gang(
; CHECK-NOT: sdiv
; CHECK: fdiv <16 x double>
define internal void @divides(i32 %rank, i32 %n) #0 {
  %quotient = sdiv i32 %n, %rank
  ret void
}

attributes #0 = { "cucc.ranks"="128" "cucc.width"="16" }
