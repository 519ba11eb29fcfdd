; RUN: not cucc-opt --run=lay-out-shared %s 2>&1 | FileCheck %s
; CHECK: kernel 'greedy' uses too much shared data (49156 bytes, 49152 at most)
@tile = internal global [12289 x i32] undef #0

define void @greedy() "cucc.kernel" {
  store i32 0, ptr @tile
  ret void
}
attributes #0 = { "cucc.space"="shared" }
