; No two passes have one name, and each of the scalar pipelines' has a folder of tests.
; RUN: for pipeline in '' --checked; do test -z "$(cucc-opt --list $pipeline | cut -d' ' -f1 | sort | uniq -d)" || exit; done
; RUN: for pass in $(cucc-opt --list | sed '/^set-cpu/q' | cut -d' ' -f1); do ls %S/$pass || exit; done
;
; DEFINE: %{relax} = cucc-opt --run=relax-private-atomics %s 2>&1
; RUN: %{relax} | FileCheck %s --check-prefix=RUNS
; RUN: env CUCC_DISABLE_PASSES=optimise,relax-private-atomics %{relax} | FileCheck %s --check-prefix=SKIPPED
; RUN: not env CUCC_DISABLE_PASSES=optimise,typo %{relax} | FileCheck %s --check-prefix=UNKNOWN
; RUN: not env CUCC_DISABLE_PASSES=mark-waits %{relax} | FileCheck %s --check-prefix=REQUIRED
;
; RUNS: store i32
; SKIPPED: atomicrmw
; UNKNOWN: CUCC_DISABLE_PASSES: no optional pass is named 'typo'
; REQUIRED: CUCC_DISABLE_PASSES: the pass 'mark-waits' is required
@shared = global i32 undef "cucc.space"="shared"

define void @f() {
  atomicrmw add ptr @shared, i32 1 monotonic
  ret void
}
