; RUN: cucc-opt --run=restore-indices %s | FileCheck %s

; CHECK-LABEL: @narrow(
; CHECK: use:
; CHECK-NEXT: %[[BASE:.*]] = getelementptr float, ptr %p, i64 %row
; CHECK-NEXT: %[[INDICES:.*]] = sext <8 x i32> %indices
; CHECK-NEXT: getelementptr float, ptr %[[BASE]], <8 x i64> %[[INDICES]]
define <8 x float> @narrow(ptr %p, <8 x i32> %indices, i64 %row, <8 x i1> %mask) {
  %extended = sext <8 x i32> %indices to <8 x i64>
  %columns = getelementptr float, ptr %p, <8 x i64> %extended
  br label %use
use:
  %addresses = getelementptr float, <8 x ptr> %columns, i64 %row
  %values = call <8 x float> @llvm.masked.gather(<8 x ptr> %addresses, <8 x i1> %mask, <8 x float> poison)
  ret <8 x float> %values
}

; Indices of 64 bits are no smaller than addresses.
; CHECK-LABEL: @wide(
; CHECK: @llvm.masked.gather{{.*}} %addresses,
define <8 x float> @wide(ptr %p, <8 x i64> %indices, i64 %row, <8 x i1> %mask) {
  %columns = getelementptr float, ptr %p, <8 x i64> %indices
  %addresses = getelementptr float, <8 x ptr> %columns, i64 %row
  %values = call <8 x float> @llvm.masked.gather(<8 x ptr> %addresses, <8 x i1> %mask, <8 x float> poison)
  ret <8 x float> %values
}
