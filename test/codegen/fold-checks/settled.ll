; RUN: cucc-opt --run=fold-checks %s | FileCheck %s
; CHECK: define void @region(
; CHECK-NOT: br
; CHECK: br i1 %open, label %work, label %done
define void @region(i32 %rank, ptr %p, i1 %open) "cucc.ranks"="64" {
  br i1 true, label %inside, label %done
inside:
  %both = and i1 true, %open
  br i1 %both, label %work, label %done
work:
  store i32 %rank, ptr %p
  br label %done
done:
  ret void
}
