# Usage: each-way.sh CMAKE PREFIX, in a copy of this directory.
# Builds the projects here in each of the ways to choose cucc.
set -eux
cmake=$1 prefix=$2
toolchain=(--toolchain "$prefix/share/cucc/toolchain.cmake")

# Usage: build PROJECT NAME CMAKE_ARGUMENT...
build() {
  echo "== $2"
  "$cmake" -S "$1" -B "$2" -Wno-dev "${@:3}" | grep -e '^-- CUDA:' -e '^-- Generating done'
  "$cmake" --build "$2" >&2
  "$2/main"
  ./only-our-toolkit "$2" "$prefix"
}

# Another toolkit, which has more libraries, is offered in the usual ways.
mkdir -p other/{bin,include,lib64}
ln -s /bin/false other/bin/nvcc
touch other/include/cuda_runtime.h other/lib64/lib{cuda,cudart,cublas,cufft,nvrtc}.so
export PATH=$PWD/other/bin:$PATH CUDA_HOME=$PWD/other CUDA_PATH=$PWD/other

export CCACHE_DIR=$PWD/ccache
build modern toolchain -G Ninja "${toolchain[@]}" -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache \
  -DCMAKE_CUDA_ARCHITECTURES=native
"$(dirname "$cmake")/ctest" --test-dir toolchain | grep 'tests passed'
"$cmake" --build toolchain --clean-first >&2
ccache --print-stats | grep direct_cache_hit

build modern variable -DCMAKE_CUDA_COMPILER="$prefix/bin/cucc" -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
CUDA_PATH= PATH=$prefix/bin:$PATH build legacy path
# This toolkit has libraries that cucc lacks.
mkdir -p cuda-12/{bin,include,lib64}
touch cuda-12/include/{cuda_runtime,nccl}.h cuda-12/lib64/lib{cusparse,nccl}.so
PATH=$PATH:$PWD/cuda-12/bin NCCL_ROOT=$PWD/cuda-12 build host-only host -G Ninja "${toolchain[@]}"

echo "== header changed"
sed -i 's/kFactor = 2/kFactor = 3/' scale.h
for directory in toolchain variable path; do
  "$cmake" --build $directory >&2
  $directory/main
done
