// RUN: mkdir -p '%t.a b' && cd '%t.a b' && cp %s 'é "x".cu' && cucc -lineinfo 'é "x".cu' -o app
//
// A clean run adds nothing, and keeps the program's status and input.
// RUN: cucc-sanitizer ./app 2>&1 | count 0
// RUN: cucc-sanitizer sh -c './app; cat; exit 7' <<< input > out || echo $? >> out
// RUN: diff out <(printf 'input\n7\n')
// RUN: compute-sanitizer --tool memcheck app | FileCheck %s --check-prefix=CLEAN
// CLEAN: ========= COMPUTE-SANITIZER
// CLEAN-NEXT: ========= ERROR SUMMARY: 0 errors
//
// RUN: cucc-sanitizer --error-exitcode=9 --log-file '%%q{PWD}/log' ./app bad 2> out || echo $? >> out
// RUN: diff out <(echo 9) && FileCheck %s --check-prefixes=FIRST,SECOND < log
// RUN: cucc-sanitizer --error-exitcode 0 ./app bad 2> /dev/null
// FIRST: at first in {{.*}}a b/é "x".cu:
// SECOND: at second<int>
//
// Processes fold their findings together.
// RUN: not cucc-sanitizer --sarif out.sarif sh -c './app bad; ./app bad' 2>&1 | grep '2 errors'
// RUN: %python -m json.tool out.sarif | FileCheck %s --check-prefix=SARIF
// SARIF: "uri": "%C3%A9%20%22x%22.cu"
// SARIF: "occurrenceCount": 64
// SARIF: "ruleId": "out-of-bounds"
//
// DEFINE: %{only} = 2>&1 | FileCheck %s --implicit-check-not=' at {{[fs]}}'
// RUN: not cucc-sanitizer --kernel-name kns=irs ./app bad %{only} --check-prefix=FIRST
// RUN: not cucc-sanitizer --kernel-name kne=second ./app bad %{only} --check-prefix=SECOND
// RUN: not cucc-sanitizer --kernel-name-exclude 'regex=^_Z5f{1,2}' ./app bad %{only} --check-prefix=SECOND
// RUN: not cucc-sanitizer --launch-skip 1 ./app bad %{only} --check-prefix=SECOND
// RUN: not cucc-sanitizer -c 1 ./app bad %{only} --check-prefix=FIRST
// RUN: not cucc-sanitizer --print-limit 1 ./app bad %{only} --check-prefix=FIRST
//
// RUN: not cucc-sanitizer --leak-check full --report-api-errors all ./app 2>&1 | FileCheck %s
//
// RUN: not cucc-sanitizer --check-api-memory-access ./app 2>&1 | grep '124 bytes into'
// RUN: not cucc-sanitizer --tool nosuch ./app 2>&1 | grep "'nosuch' is not a value for --tool"
// RUN: not cucc-sanitizer --kernel-name 'regex=(' ./app 2>&1 | grep 'is not a value'
// RUN: not cucc-sanitizer --nosuch ./app 2>&1 | grep "unsupported option '--nosuch'"
// RUN: not cucc-sanitizer --log-file 2>&1 | grep 'needs a value'
// RUN: not cucc-sanitizer --sarif no/such ./app 2>&1 | grep "cannot write 'no/such'"
// RUN: not cucc-sanitizer ./nosuch 2>&1 | grep "cannot run './nosuch'"
// RUN: not cucc-sanitizer true 2>&1 | grep 'nothing was checked'
// RUN: cucc --via-source %s -o through-source
// RUN: cucc-sanitizer ./through-source 2>&1 | grep 'unchecked, because it was built through C++'

__global__ void first(int *out, int shift) { out[threadIdx.x + shift] = 1; }
template <class T> __global__ void second(T *out, int shift) { out[threadIdx.x + shift] = 2; }

int main(int count, char **) {
  int *memory;
  // CHECK: Program hit cudaErrorInvalidValue (error 1)
  // CHECK-NEXT: at main in {{.*}}.cu:[[@LINE+1]]
  cudaFree(&memory);
  // CHECK: Leaked 384 bytes in 3 allocations
  // CHECK-NEXT: allocated at main in {{.*}}.cu:[[@LINE+2]]
  for (int round = 0; round < 3; ++round)
    cudaMalloc(&memory, 128);
  int host[32] = {};
  cudaMemset(memory, 0, 124);
  cudaMemcpy(host, memory, 128, cudaMemcpyDeviceToHost);
  first<<<1, 32>>>(memory, 32 * (count - 1));
  second<<<1, 32>>>(memory, 32 * (count - 1));
  cudaDeviceReset();
}
