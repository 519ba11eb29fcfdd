; Where each lane loads its own byte, a gang is one register wide.
; RUN: cucc-opt --run=choose-widths %s | FileCheck %s

; CHECK: "cucc.width"="16"
define void @bytes(i32 %rank, ptr %p) "cucc.ranks"="256" {
  %address = getelementptr [16 x i8], ptr %p, i32 %rank
  %byte = load i8, ptr %address
  %v0 = uitofp i8 %byte to float
  %v1 = fdiv float %v0, 3.0
  %v2 = fdiv float %v1, 3.0
  ret void
}
