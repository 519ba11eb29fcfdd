; RUN: cucc-opt --run=set-cpu %s | FileCheck %s

; CHECK: declare void @declared(){{$}}
declare void @declared()

; CHECK: attributes {{.*}}"probe-stack"="inline-asm" "target-cpu"="x86-64-v3"
define void @defined() "target-cpu"="znver4" {
  ret void
}
